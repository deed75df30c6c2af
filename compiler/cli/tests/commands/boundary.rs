//! What the caller may pass, and what it sees. A fault here would be a wrong verdict.

use crate::Folder;

#[test]
fn each_case_has_its_verdict() {
    for case in include_str!("boundary.txt").split("\n== ").skip(1) {
        let (heading, texts) = case.split_once('\n').unwrap();
        let (verdict, why) = heading.split_once(' ').unwrap();
        let mut texts: Vec<_> = texts.split("\n--\n").collect();
        let (right, left, shared) = (texts.pop().unwrap(), texts.pop().unwrap(), texts.concat());
        let name = if right.starts_with("fun ") { "right.bils" } else { "right.rs" };
        let folder =
            Folder::with(&[("left.rs", format!("{left}\n{shared}")), (name, format!("{right}\n{shared}"))]);
        let seconds = if verdict == "inconclusive" { 1 } else { 120 };
        let run = folder.run(&format!("check left.rs {name} --json --timeout {seconds}"));
        let report = run.json();
        // The sides of an inconclusive case agree, so a proof would be right too, but for a generic one.
        let is_proved =
            verdict == "inconclusive" && report["verdict"] == "equivalent" && !left.contains("fn f<T");
        assert!(report["verdict"] == verdict || is_proved, "{why}: {run:#?}");
        assert!(verdict != "error" || run.stdout.contains(why), "{why}: {run:#?}");
    }
}

#[test]
fn a_deeply_nested_parameter_takes_no_exponential_time() {
    let source = format!("fn f(a: {}u8{}) {{}}", "Vec<".repeat(60), ">".repeat(60));
    let run = Folder::pair(&source, &source).run("compile left.rs right.rs");
    run.expect(0, "|||");
}
