//! `check --engine hobbit` and `serve`, with the stand-in for Hobbit.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{Folder, in_repository, run};

const STAND_IN: &str = "web/relay/tests/stand-in";

#[test]
fn hobbits_model_is_replayed_in_rust_terms() {
    let left = "fn f(a: i32, b: i32) -> i32 { if a < -5 && b == 42 { 1 } else { 0 } }";
    let folder = Folder::pair(left, "fn f(a: i32, b: i32) -> i32 { 0 }");
    let orders = "{ cat; echo '# stand-in: inequivalent_with_model'; }";
    folder.write(
        "hobbit",
        format!(
            "#!/bin/sh\n{orders} | '{}'",
            in_repository(STAND_IN).display()
        ),
    );
    assert!(
        Command::new("chmod")
            .arg("+x")
            .arg(folder.0.path().join("hobbit"))
            .status()
            .unwrap()
            .success()
    );

    let arguments = "check left.rs right.rs --engine hobbit --hobbit hobbit";
    folder
        .run(arguments)
        .expect(1, "a = -6, b = 42: left returns 1; right returns 0");
    assert!(
        folder.run(&format!("{arguments} --json")).json()["trace"]
            .as_str()
            .unwrap()
            .contains("op_call")
    );
    run(folder
        .command("check left.rs right.rs --engine hobbit")
        .env("PATH", "absent"))
    .expect(2, "not on PATH");
}

#[test]
fn a_run_ends_when_the_relay_stops() {
    let folder = Folder::with(&[("index.html", "")]);
    let mut serve = folder.command("serve --port 0 --dist . --timeout 600 --hobbit");
    let mut relay = serve
        .arg(in_repository(STAND_IN))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let greeting = BufReader::new(relay.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let mut client = TcpStream::connect(greeting.split('/').nth(2).unwrap()).unwrap();
    let body = r#"{"pair": "stand-in: hang record: pids"}"#;
    let head = "POST /api/hobbit HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json";
    write!(
        client,
        "{head}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
    .unwrap();

    let pids = || std::fs::read_to_string(folder.0.path().join("pids")).unwrap_or_default();
    eventually(|| pids().lines().count() == 2);
    assert!(
        Command::new("kill")
            .arg(relay.id().to_string())
            .status()
            .unwrap()
            .success()
    );
    assert!(relay.wait().unwrap().success());
    for pid in pids().lines().filter_map(|line| line.split(' ').next()) {
        eventually(|| {
            matches!(
                run(Command::new("ps").args(["-o", "stat=", "-p", pid]))
                    .stdout
                    .chars()
                    .next(),
                None | Some('Z')
            )
        });
    }
}

fn eventually(condition: impl Fn() -> bool) {
    let mut tries = (0..200).map(|_| std::thread::sleep(Duration::from_millis(50)));
    assert!(tries.any(|()| condition()), "it did not happen in 10 s");
}
