//! Each example of the gallery and the tour has the verdict that it should, and a proof is told in its own names.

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

/// The names in the account of a proof that the code does not have. Outside backticks it may only have plain words.
fn unknown_names(report: &Value, code: &str) -> Vec<String> {
    let words = |text: &str| -> Vec<String> {
        let pieces = text.split(|it: char| !it.is_alphanumeric() && it != '_');
        pieces
            .filter(|it| !it.is_empty())
            .map(String::from)
            .collect()
    };
    let (known, mut unknown) = (words(code), Vec::new());
    for remark in report["account"].as_array().into_iter().flatten() {
        let invariants = remark["invariants"].as_array().into_iter().flatten();
        for sentence in invariants.chain([&remark["text"]]) {
            for (index, piece) in sentence.as_str().unwrap().split('`').enumerate() {
                if index % 2 == 1 {
                    unknown.extend(words(piece).into_iter().filter(|it| !known.contains(it)));
                } else {
                    let looks_like_code =
                        |word: &&str| word.trim_end_matches('.').contains(['.', '_', '[']);
                    unknown.extend(piece.split(' ').filter(looks_like_code).map(String::from));
                }
            }
        }
    }
    unknown
}

#[test]
fn every_example_has_its_verdict_and_is_explained_in_its_own_names() {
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
            let texts =
                ["left.rs", right].map(|file| std::fs::read_to_string(home.join(file)).unwrap());
            faults.extend(
                unknown_names(&report, &texts.join("\n"))
                    .into_iter()
                    .map(|name| format!("{} speaks of {name}", entry["name"])),
            );
            let is_by_induction = report["reason"]
                .as_str()
                .is_some_and(|it| it.contains("induction"));
            if is_by_induction && report["invariants"].is_null() {
                faults.push(format!("{} shows no invariant", entry["name"]));
            }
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
