//! `--assume`, `--where-left-returns`, and the next step that a verdict offers.

use serde_json::json;

use crate::Folder;

const DIVIDES: &str = "fn f(x: u8) -> u8 { 100 / x }";
const GUARDS: &str = "fn f(y: u8) -> u8 { 100 / y.max(1) }";

#[test]
fn a_panic_on_the_left_suggests_the_flag_that_sets_it_aside() {
    let folder = Folder::pair(DIVIDES, GUARDS);
    for command in ["check", "diff"] {
        let run = |flags: &str| folder.run(&format!("{command} left.rs right.rs {flags}"));
        run("").expect(1, ": add --where-left-returns");
        run("--where-left-returns").expect(0, "are set aside");
        run("--assume x<9 --assume x>0").expect(0, "Assuming `x<9` and `x>0`.");
        run("--assume x<1&&x>1").expect(2, "No input meets `x<1&&x>1`.");
    }
    let report = folder.run("check left.rs right.rs --json").json();
    assert_eq!(report["next"]["change"], json!("where_left_returns"));
}

#[test]
fn an_error_in_an_assumption_is_shown_there() {
    let folder = Folder::pair(DIVIDES, GUARDS);
    for command in ["check", "compile", "diff"] {
        let run = folder.run(&format!("{command} left.rs right.rs --assume 0<y"));
        run.expect(2, "--assume:1:3");
        run.expect(2, "cannot find value `y`");
    }
    let report = folder
        .run("check left.rs right.rs --assume 0<y --json")
        .json();
    assert_eq!(report["diagnostics"][0]["assumption"], "0<y");
}

#[test]
fn a_pair_file_holds_the_assumption() {
    let folder = Folder::pair(DIVIDES, GUARDS);
    folder.write(
        "pair.bils",
        folder.run("compile left.rs right.rs --assume x>0").stdout,
    );
    folder.run("check pair.bils").expect(0, "equivalent");
    folder
        .run("compile left.rs --assume x>0")
        .expect(0, "x > 0");
    folder
        .run("compile left.rs right.rs --where-left-returns")
        .expect(2, "--assume");
}

#[test]
fn a_link_holds_the_conditions() {
    let run = Folder::pair(DIVIDES, GUARDS)
        .run("link left.rs right.rs --base / --assume x>0 --where-left-returns");
    let fragment = run.stdout.trim().strip_prefix("/#").unwrap();
    let conditions = crate::linked_pair(fragment).sources.conditions;
    assert_eq!(conditions.assumptions, ["x>0"]);
    assert!(conditions.where_left_returns);
}
