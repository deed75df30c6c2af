//! The native figures of `docs/performance.md`. Set `HOBBIT` to compare with the real Hobbit.
#![allow(clippy::unwrap_used)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use api::{Source, Sources};
use peak_alloc::PeakAlloc;
use serde_json::Value;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn main() {
    let compiler = std::thread::Builder::new()
        .stack_size(rust2bils_core::STACK_BYTES)
        .spawn(compiling);
    compiler.unwrap().join().unwrap();
    sorts();
    identities();
    pairs();
}

fn compiling() {
    let [(time, memory), (more_time, more_memory)] = [1024, 10_240].map(|copies| {
        let sources = Sources {
            left: Source::rust(searches(copies)),
            ..Sources::default()
        };
        let parse = fastest(|| {
            syn::parse_file(&sources.left.text).unwrap();
            proc_macro2::extra::invalidate_current_thread_spans();
        });
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        let time = fastest(|| drop(rust2bils_core::compile_side(&sources).unwrap()));
        let memory = (HEAP.peak_usage() - before) as f64 / 1e6;
        println!(
            "compile {copies} searches: {time:.3} s, {:.1} times syn's parse, {memory:.0} MB",
            time / parse
        );
        (time, memory)
    });
    println!(
        "10 times the input: {:.1} times the time, {:.1} times the memory",
        more_time / time,
        more_memory / memory
    );
}

/// Copies of the binary search, and an entry that calls each.
fn searches(copies: usize) -> String {
    let search = example("binary-search/left.rs");
    let (name, signature) = search
        .split_once('{')
        .unwrap()
        .0
        .trim_start_matches("fn ")
        .split_once('(')
        .unwrap();
    let parameters = signature
        .split(", ")
        .map(|parameter| parameter.split(':').next().unwrap());
    let arguments = parameters.collect::<Vec<_>>().join(", ");
    let calls: String = (1..copies)
        .map(|copy| format!("    {name}_{copy}({arguments});\n"))
        .collect();
    let functions: String = (0..copies)
        .map(|copy| search.replace(name, &format!("{name}_{copy}")))
        .collect();
    format!("fn all({signature}{{\n{calls}    {name}_0({arguments})\n}}\n{functions}")
}

fn sorts() {
    for length in ["6", "8", "10"] {
        let sides =
            ["left", "right"].map(|side| example(&format!("sorts/{side}.rs")).replace('5', length));
        time_texts(&format!("sorts of {length}"), sides);
    }
}

fn identities() {
    for (left, right) in [
        (
            "x.wrapping_mul(y.wrapping_add(z))",
            "x.wrapping_mul(y).wrapping_add(x.wrapping_mul(z))",
        ),
        ("x / 3", "((x as u64 * 0xAAAA_AAAB) >> 33) as u32"),
    ] {
        time_texts(
            left,
            [left, right].map(|body| format!("fn f(x: u32, y: u32, z: u32) -> u32 {{ {body} }}")),
        );
    }
}

fn pairs() {
    let (mut times, mut undecided, mut speedups) = (Vec::new(), Vec::new(), Vec::new());
    for pair in folders(&Path::new(ROOT).join("tests/pairs"))
        .iter()
        .flat_map(|group| folders(group))
    {
        let label: Value =
            toml::from_str(&fs::read_to_string(pair.join("pair.toml")).unwrap()).unwrap();
        // The time of an undecided pair is the timeout, and the page's benchmark gives no flags.
        let is_plain = label.get("undecided").is_none() && label.get("options").is_none();
        if label["reach"] != "bounded" || !is_plain {
            continue;
        }
        let (verdict, time) = check(&pair, &[]);
        times.push(time);
        if verdict != label["expect"] {
            undecided.push(pair.file_name().unwrap().to_owned());
        } else if let Ok(hobbit) = env::var("HOBBIT") {
            let (verdict, hobbits_time) =
                check(&pair, &["--engine", "hobbit", "--hobbit", &hobbit]);
            speedups.extend(
                (verdict == label["expect"] && hobbits_time > 0.1).then(|| hobbits_time / time),
            );
        }
    }
    times.sort_by(f64::total_cmp);
    let median = 1000.0 * times[times.len() / 2];
    println!(
        "{} bounded pairs: median {median:.0} ms; not decided: {undecided:?}",
        times.len()
    );
    if !speedups.is_empty() {
        let mean =
            (speedups.iter().map(|ratio| ratio.ln()).sum::<f64>() / speedups.len() as f64).exp();
        println!(
            "{} pairs that Hobbit decides in 0.1 to 10 s: {mean:.1} times faster",
            speedups.len()
        );
    }
}

fn time_texts(name: &str, [left, right]: [String; 2]) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("left.rs"), left).unwrap();
    fs::write(folder.path().join("right.rs"), right).unwrap();
    let (verdict, time) = check(folder.path(), &["--timeout", "60"]);
    println!("{name}: {verdict} in {time:.2} s");
}

/// The verdict, and the seconds that the whole command took.
fn check(folder: &Path, options: &[&str]) -> (Value, f64) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rust2bils"));
    command
        .current_dir(folder)
        .args(["check", "left.rs", "right.rs", "--json"])
        .args(options);
    let start = Instant::now();
    let report: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    (report["verdict"].clone(), start.elapsed().as_secs_f64())
}

/// The least of five times, in seconds.
fn fastest(work: impl Fn()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..5).map(time).fold(f64::INFINITY, f64::min)
}

fn example(file: &str) -> String {
    fs::read_to_string(format!("{ROOT}/static/examples/{file}")).unwrap()
}

fn folders(parent: &Path) -> Vec<PathBuf> {
    parent
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
        .collect()
}
