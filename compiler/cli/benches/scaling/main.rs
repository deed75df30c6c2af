//! Times each command on an input of a usual size, and on one of ten times that.
//!
//! `ONLY=diff` picks rows by name, and `PORT` is the relay's. The inputs are left in `target/tmp/scaling`.
#![allow(clippy::unwrap_used)]

#[path = "../common/mod.rs"]
mod common;
mod inputs;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Stdio;
use std::{env, fs};

use common::{ROOT, fastest, rust2bils};
use inputs::Files;

const CHECK: &str = "check left.rs right.rs";
const COMPILE: &str = "compile left.rs";
const DIFF: &str = "diff old new";

/// The arguments, what the size counts, the usual size, and the input of a size.
type Row = (&'static str, &'static str, usize, fn(usize) -> Files);

const ROWS: [Row; 15] = [
    (
        CHECK,
        "functions under one entry, one edited",
        100,
        inputs::helpers,
    ),
    (
        CHECK,
        "statements, the last edited",
        100,
        inputs::statements,
    ),
    (CHECK, "arms of a `match`, reversed", 20, inputs::arms),
    (CHECK, "methods of a type, one edited", 20, inputs::methods),
    (
        DIFF,
        "functions in modules, ten edited",
        100,
        inputs::few_edits,
    ),
    (
        DIFF,
        "functions in modules, all edited",
        100,
        inputs::all_edited,
    ),
    (
        DIFF,
        "functions in modules, a `use` changed",
        100,
        inputs::changed_import,
    ),
    (
        DIFF,
        "types with impls, ten edited",
        100,
        inputs::edited_types,
    ),
    (COMPILE, "functions under one entry", 1000, inputs::helpers),
    (COMPILE, "statements", 500, inputs::statements),
    (COMPILE, "arms of a `match`", 50, inputs::arms),
    (COMPILE, "types with impls", 100, inputs::types),
    (COMPILE, "calls of a macro", 200, inputs::macro_calls),
    (
        "link left.rs right.rs --base page",
        "statements",
        500,
        inputs::statements,
    ),
    ("link lesson.toml --base page", "steps", 100, inputs::lesson),
];

fn main() {
    let only = env::var("ONLY").unwrap_or_default();
    for (arguments, unit, size, input) in ROWS {
        let name = format!("{} of {unit}", arguments.split(' ').next().unwrap());
        if name.contains(&only) {
            report(&name, size, |size| {
                time_command(&name, arguments, size, input(size))
            });
        }
    }
    if "relay".contains(&only) {
        relay();
    }
}

fn report(name: &str, size: usize, time: impl Fn(usize) -> f64) {
    let [usual, large] = [size, 10 * size].map(|size| 1000.0 * time(size));
    println!(
        "{name}: {usual:.0} ms for {size}, and {large:.0} ms for {}: {:.1} times",
        10 * size,
        large / usual
    );
}

fn time_command(name: &str, arguments: &str, size: usize, files: Files) -> f64 {
    let name = name.replace(|it: char| !it.is_alphanumeric(), "-");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("scaling/{name}-{size}"));
    for (path, text) in files {
        fs::create_dir_all(folder.join(&path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
    let mut command = rust2bils(&folder);
    command.args(arguments.split(' '));
    let (output, time) = fastest(|| command.output().unwrap());
    if !output.status.success() {
        println!("{name} of size {size} ends with {}", output.status);
    }
    time
}

/// With the tests' stand-in for Hobbit, so the time is that of HTTP and of starting a process.
fn relay() {
    let port = env::var("PORT").unwrap_or("0".into());
    let mut command = rust2bils(Path::new(ROOT));
    command.args([
        "serve",
        "--port",
        &port,
        "--hobbit",
        "web/relay/tests/stand-in",
    ]);
    let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
    let greeting = lines.next().unwrap().unwrap();
    let address = greeting.split('/').nth(2).unwrap();
    report("relay of kB in a pair", 50, |size| {
        fastest(|| ask(address, size)).1
    });
    report("relay of questions in a row", 10, |count| {
        fastest(|| (0..count).for_each(|_| ask(address, 1))).1
    });
    server.kill().unwrap();
    server.wait().unwrap();
}

fn ask(address: &str, kilobytes: usize) {
    let pair = format!(
        "stand-in: equivalent\n{}",
        "0 0 0 0 0\n".repeat(100 * kilobytes)
    );
    let body = serde_json::json!({ "pair": pair }).to_string();
    let head = "POST /api/hobbit HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Type: application/json";
    let request = format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    let (mut client, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
    client.write_all(request.as_bytes()).unwrap();
    client.read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
}
