//! `check --link`: runs the witness against a real C library in place of its stubs.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use api::{Report, Verdict};

/// Says in a note whether the difference shows with the library, which is a file or a name for the linker's `-l`.
pub fn try_with(library: &str, report: &mut Report) -> Result<()> {
    let program = report
        .witness
        .as_ref()
        .and_then(|witness| witness.program.as_deref());
    let (Some(program), Verdict::Inequivalent) = (program, report.verdict) else {
        return Ok(());
    };
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("witness.rs"), program)?;
    // The program's second line is the command that builds it.
    let flags = program
        .lines()
        .nth(1)
        .unwrap_or_default()
        .split(' ')
        .skip(2)
        .take_while(|word| *word != "&&");
    let mut rustc = Command::new("rustc");
    rustc.args(flags).args(["--cfg", "linked"]);
    match Path::new(library)
        .canonicalize()
        .ok()
        .filter(|path| path.is_file())
    {
        Some(file) => rustc.arg(format!("-Clink-arg={}", file.display())),
        None => rustc.arg(format!("-l{library}")),
    };
    let built = rustc
        .current_dir(&folder)
        .output()
        .context("--link needs `rustc`")?;
    ensure!(
        built.status.success(),
        "cannot link the witness with {library}:\n{}",
        String::from_utf8_lossy(&built.stderr)
    );
    let printed = Command::new(folder.path().join("witness")).output()?.stdout;
    let printed = String::from_utf8_lossy(&printed);
    let outcomes: Vec<_> = printed
        .lines()
        .filter_map(|line| Some(line.split_once(' ')?.1))
        .collect();
    let [left, right] = outcomes[..] else {
        anyhow::bail!("the witness did not run with {library}")
    };
    report.notes.push(
        if without_panic_details(left) == without_panic_details(right) {
            format!("With {library} the difference does not show on this input: each side {left}.")
        } else {
            format!("With {library} the difference shows: left {left}; right {right}.")
        },
    );
    Ok(())
}

/// Where a side panics, and with what message, is not compared.
fn without_panic_details(outcome: &str) -> &str {
    outcome.split_inclusive("panics").next().unwrap_or(outcome)
}
