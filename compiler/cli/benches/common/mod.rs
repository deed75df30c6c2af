//! What the benchmarks share. Each uses only some of it.
#![allow(dead_code)]

use std::env;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The command in a folder. `RUST2BILS` names another build of it.
pub fn rust2bils(folder: &Path) -> Command {
    let program = env::var("RUST2BILS").unwrap_or(env!("CARGO_BIN_EXE_rust2bils").into());
    let mut command = Command::new(program);
    command.current_dir(folder);
    command
}

/// The report on `left.rs` and `right.rs`, and the seconds that the whole command takes.
pub fn check(folder: &Path, options: &[&str]) -> (Value, f64) {
    check_with(rust2bils(folder), options)
}

pub fn check_with(mut command: Command, options: &[&str]) -> (Value, f64) {
    command
        .args(["check", "left.rs", "right.rs", "--json"])
        .args(options);
    let (output, time) = fastest(|| command.output().unwrap());
    (serde_json::from_slice(&output.stdout).unwrap(), time)
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// What the work gives, and the least of five times in seconds. Slow work is done fewer times.
pub fn fastest<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let (first, mut least, mut runs) = (Instant::now(), f64::INFINITY, 0);
    loop {
        let start = Instant::now();
        let result = work();
        (least, runs) = (least.min(start.elapsed().as_secs_f64()), runs + 1);
        if runs == 5 || first.elapsed().as_secs_f64() > 1.0 {
            return (result, least);
        }
    }
}
