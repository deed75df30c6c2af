//! The native figures of `docs/performance.md`. `HOBBIT` names the real Hobbit to compare with, and `BASELINE` an
//! earlier build of the command. `ONLY=pairs` picks a part by name.
#![allow(clippy::unwrap_used)]

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use api::{Source, Sources};
use common::{ROOT, check, check_with, fastest, geometric_mean};
use peak_alloc::PeakAlloc;
use serde_json::Value;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() {
    let only = env::var("ONLY").unwrap_or_default();
    let parts: [(&str, fn()); 4] = [
        ("compiling", compiling),
        ("sorts", sorts),
        ("identities", identities),
        ("pairs", pairs),
    ];
    for (name, part) in parts {
        if name.contains(&only) {
            part();
        }
    }
}

/// Each run has a new thread, since one remembers the texts that it has read.
fn time_afresh(work: impl Fn() + Sync) -> f64 {
    let on_a_thread = || {
        let builder = thread::Builder::new().stack_size(rust2bils_core::STACK_BYTES);
        thread::scope(|scope| builder.spawn_scoped(scope, &work).unwrap().join().unwrap())
    };
    fastest(on_a_thread).1
}

fn compiling() {
    let [(time, memory), (more_time, more_memory)] = [1024, 10_240].map(|copies| {
        let sources = Sources {
            left: Source::rust(searches(copies)),
            ..Sources::default()
        };
        let parse = time_afresh(|| drop(syn::parse_file(&sources.left.text).unwrap()));
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        let time = time_afresh(|| drop(rust2bils_core::compile_side(&sources).unwrap()));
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

/// Those with a bounded verdict that need no flags. The time of an undecided one is the timeout.
fn bounded_pairs() -> Vec<(PathBuf, Value)> {
    let mut pairs = Vec::new();
    for group in folders(&Path::new(ROOT).join("tests/pairs")) {
        for pair in folders(&group) {
            let label: Value =
                toml::from_str(&fs::read_to_string(pair.join("pair.toml")).unwrap()).unwrap();
            let is_plain = label.get("undecided").is_none() && label.get("options").is_none();
            if label["reach"] == "bounded" && is_plain && !group.ends_with("deep") {
                pairs.push((pair, label["expect"].clone()));
            }
        }
    }
    pairs
}

fn pairs() {
    let (mut times, mut undecided) = (Vec::new(), Vec::new());
    let (mut against_hobbit, mut against_baseline) = (Vec::new(), Vec::new());
    for (pair, expected) in bounded_pairs() {
        let (report, time) = check(&pair, &[]);
        times.push(time);
        if report["verdict"] != expected {
            undecided.push(pair.file_name().unwrap().to_owned());
            continue;
        }
        if let Ok(hobbit) = env::var("HOBBIT") {
            let (report, hobbits) = check(&pair, &["--engine", "hobbit", "--hobbit", &hobbit]);
            if report["verdict"] == expected && hobbits > 0.1 {
                against_hobbit.push(hobbits / time);
            }
        }
        if let Ok(baseline) = env::var("BASELINE") {
            let mut command = Command::new(baseline);
            command.current_dir(&pair);
            let (report, earlier) = check_with(command, &[]);
            if report["verdict"] == expected {
                against_baseline.push((time, earlier));
            }
        }
    }
    println!(
        "{} bounded pairs: median {}; not decided: {undecided:?}",
        times.len(),
        median(times)
    );
    if !against_hobbit.is_empty() {
        let (count, mean) = (against_hobbit.len(), geometric_mean(&against_hobbit));
        println!("{count} pairs that Hobbit decides in 0.1 to 10 s: {mean:.1} times faster");
    }
    if !against_baseline.is_empty() {
        let count = against_baseline.len();
        let (own, earlier) = against_baseline.into_iter().unzip();
        println!(
            "{count} pairs that the baseline decides: median {}, against its {}",
            median(own),
            median(earlier)
        );
    }
}

fn median(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    format!("{:.1} ms", 1000.0 * times[times.len() / 2])
}

fn time_texts(name: &str, [left, right]: [String; 2]) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("left.rs"), left).unwrap();
    fs::write(folder.path().join("right.rs"), right).unwrap();
    let (report, time) = check(folder.path(), &["--timeout", "60"]);
    println!("{name}: {} in {time:.2} s", report["verdict"]);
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
