//! Each example of the gallery and the tour has the verdict that it should.

use serde_json::Value;

use crate::{in_repository, read_toml, run, rust2bils};

/// The gallery says it. A lesson has no key for it.
fn expected(entry: &Value) -> &str {
    let must_differ = matches!(
        entry["task"].as_str(),
        Some("distinguish" | "repair" | "translate")
    );
    match entry["expect"].as_str() {
        Some(verdict) => verdict,
        None if must_differ || entry["name"] == "integers" || entry["name"] == "enums" => {
            "inequivalent"
        }
        None => "equivalent",
    }
}

#[test]
fn every_example_has_its_verdict() {
    let folder = in_repository("static/examples");
    let (gallery, tour) = (
        read_toml(&folder.join("gallery.toml")),
        read_toml(&folder.join("tour.toml")),
    );
    let entries: Vec<&Value> = [&gallery["example"], &tour["step"]]
        .iter()
        .flat_map(|list| list.as_array().unwrap())
        .collect();
    let folders = folder
        .read_dir()
        .unwrap()
        .filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(
        entries.len(),
        folders.count(),
        "every folder is listed once"
    );

    let mut faults = Vec::new();
    for entry in entries {
        let home = folder.join(entry["name"].as_str().unwrap());
        let right = if home.join("right.bils").exists() {
            "right.bils"
        } else {
            "right.rs"
        };
        let solution = entry["solution_file"]
            .as_str()
            .and_then(|path| path.split_once('/'));
        let solution = solution.map(|(_, file)| (file, "equivalent"));
        for (right, expected) in [(right, expected(entry))].into_iter().chain(solution) {
            let options = [
                "--json",
                "--timeout",
                "60",
                "--ints",
                entry["ints"].as_str().unwrap_or("checked"),
            ];
            let report = run(rust2bils()
                .current_dir(&home)
                .args(["check", "left.rs", right])
                .args(options))
            .json();
            if report["verdict"] != expected {
                faults.push(format!(
                    "{} against {right}: {} {}",
                    entry["name"], report["verdict"], report["reason"]
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
