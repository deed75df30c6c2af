//! Times `check` on the programs of `tests/closed`, which take no input, against their debug builds.
//!
//! `ONLY=maps` picks programs by name, and `PROGRAMS` names another folder of them.
#![allow(clippy::unwrap_used)]

mod common;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use common::{ROOT, check, fastest, geometric_mean};

fn main() {
    let mut ratios = Vec::new();
    for program in programs() {
        let name = program.file_stem().unwrap().to_str().unwrap();
        // The page's benchmark takes the pairs from here.
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("closed")
            .join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::copy(&program, folder.join("left.rs")).unwrap();

        let (result, debug) = run_debug_build(&folder);
        fs::write(
            folder.join("right.rs"),
            format!("pub fn f() -> u64 {{ {result} }}\n"),
        )
        .unwrap();
        let (report, time) = check(&folder, &[]);
        let verdict = &report["verdict"];
        let ratio = time / debug;
        println!(
            "{name}: {verdict} in {time:.2} s, {ratio:.1} times the debug build's {debug:.2} s"
        );
        ratios.push(if verdict == "equivalent" {
            ratio
        } else {
            f64::INFINITY
        });
    }
    println!(
        "{} programs with no input: {:.1} times a debug build, geometric mean; at worst {:.1}",
        ratios.len(),
        geometric_mean(&ratios),
        ratios.iter().copied().fold(0.0, f64::max)
    );
}

fn programs() -> Vec<PathBuf> {
    let folder = env::var("PROGRAMS").unwrap_or(format!("{ROOT}/tests/closed"));
    let only = env::var("ONLY").unwrap_or_default();
    let mut programs: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap())
        .filter(|entry| entry.file_name().to_string_lossy().contains(&only))
        .map(|entry| entry.path())
        .collect();
    programs.sort();
    programs
}

/// What `f` gives, and the seconds that it takes.
fn run_debug_build(folder: &Path) -> (String, f64) {
    let main = "mod left;\nfn main() { print!(\"{}\", left::f()); }\n";
    fs::write(folder.join("main.rs"), main).unwrap();
    let mut rustc = Command::new("rustc");
    rustc
        .current_dir(folder)
        .args(["--edition", "2024", "main.rs"]);
    assert!(rustc.status().unwrap().success());
    let (output, time) = fastest(|| Command::new(folder.join("main")).output().unwrap());
    (String::from_utf8(output.stdout).unwrap(), time)
}
