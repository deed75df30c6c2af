//! The real Hobbit, when `HOBBIT` names it, reads every pair file and contradicts no label.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::{in_repository, read_toml, run, rust2bils};

#[test]
fn the_real_hobbit_agrees_with_every_label() {
    let Some(hobbit) = std::env::var_os("HOBBIT") else {
        // The test harness would hide `eprintln!`.
        writeln!(
            std::io::stderr(),
            "skipped: set HOBBIT to Hobbit's program for the conformance test"
        )
        .unwrap();
        return;
    };
    let mut faults = Vec::new();
    for pair in entries(&in_repository("tests/pairs"))
        .iter()
        .flat_map(|group| entries(group))
    {
        // Hobbit reports a fault of syntax or types at once, and only `checked` has labels.
        for (ints, seconds) in [("checked", "3"), ("wrapping", "0.5"), ("unbounded", "0.5")] {
            let mut check = rust2bils();
            check.current_dir(&pair).args([
                "check", "left.rs", "right.rs", "--json", "--engine", "hobbit",
            ]);
            let report = run(check
                .args(["--ints", ints, "--timeout", seconds, "--hobbit"])
                .arg(&hobbit))
            .json();
            let labels = read_toml(&pair.join("pair.toml"));
            let label = labels.get("hobbit").unwrap_or(&labels["expect"]);
            let verdict = &report["verdict"];
            if verdict == "error"
                || ints == "checked" && verdict != "inconclusive" && verdict != label
            {
                faults.push(format!(
                    "{} ({ints}): {verdict} {}",
                    pair.display(),
                    report["reason"]
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
        .collect()
}
