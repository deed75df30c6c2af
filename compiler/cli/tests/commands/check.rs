//! `check`, `compile`, `ast` and `link`.

use serde_json::json;

use crate::{Folder, run};

const DIVIDE: &str = "fn halve(x: i32) -> i32 { x / 2 }";
const SHIFT: &str = "fn halve(x: i32) -> i32 { x >> 1 }";

#[test]
fn a_difference_is_told_in_rust_terms() {
    let folder = Folder::pair(DIVIDE, SHIFT);
    folder.run("check left.rs right.rs").expect(
        1,
        "inequivalent\nx = -1: left returns 0; right returns -1\n",
    );
    let witness = &folder.run("check left.rs right.rs --json").json()["witness"];
    assert_eq!(witness["arguments"], json!(["-1"]));
    assert_eq!(
        witness["right"],
        json!({ "kind": "returns", "text": "returns -1" })
    );
    assert!(witness["program"].as_str().unwrap().contains("fn main()"));
}

#[test]
fn the_mode_and_the_entry_are_obeyed() {
    let folder = Folder::pair(
        "fn other() {} fn same(x: i8) -> i8 { x + 1 - 1 }",
        "fn another(_: u8) {} fn same(x: i8) -> i8 { x }",
    );
    folder
        .run("check left.rs right.rs")
        .expect(1, "other: inconclusive: Only the left side has it.");
    folder
        .run("check left.rs right.rs --entry same")
        .expect(1, "x = 127: left panics at line 1");
    folder
        .run("check left.rs right.rs --entry same --ints wrapping")
        .expect(0, "equivalent");
    folder
        .run("check left.rs right.rs --entry same --ints unbounded")
        .expect(0, "ignores overflow");
    folder
        .run("check left.rs right.rs --entry absent")
        .expect(2, "absent");
}

#[test]
fn an_entry_that_names_two_functions_is_refused() {
    let both =
        "struct G<T>(T); impl G<u8> { fn m() -> u8 { 1 } } impl G<i8> { fn m() -> u8 { 2 } }";
    let folder = Folder::pair(both, &both.replace('2', "3"));
    for entry in ["G::m", "m"] {
        folder
            .run(&format!("check left.rs right.rs --entry {entry}"))
            .expect(2, "several functions are named");
    }
}

#[test]
fn what_compile_prints_can_be_checked() {
    let folder = Folder::pair(DIVIDE, SHIFT);
    folder.write("pair.bils", folder.run("compile left.rs right.rs").stdout);
    folder.run("check pair.bils").expect(1, "argument = -1");
    folder.write("left.bils", folder.run("compile left.rs").stdout);
    folder
        .run("check left.bils left.rs")
        .expect(0, "equivalent");
    folder.run("check right.rs left.bils").expect(1, "x = -1");
}

#[test]
fn a_proof_or_a_sample_says_what_it_is_worth() {
    let folder = Folder::pair(
        "fn f(_: u8) -> u8 { panic!() }",
        "fn f(_: u8) -> u8 { todo!() }",
    );
    folder
        .run("check left.rs right.rs")
        .expect(0, "Neither side ever returns");
    let folder = Folder::pair(
        "fn f<T>(x: T) -> T { x }",
        "fn f<T>(x: T) -> T { let y = x; y }",
    );
    folder
        .run("check left.rs right.rs")
        .expect(0, "This holds for every `T`");
    let folder = Folder::pair(
        "fn f<T: ToString>(x: T) -> String { x.to_string() }",
        "fn f<T: ToString>(x: T) -> String { let y = x; y.to_string() }",
    );
    folder
        .run("check left.rs right.rs")
        .expect(3, "No difference with `T = ");
}

#[test]
fn errors_show_their_file_and_place() {
    let folder = Folder::pair(
        DIVIDE,
        "fn halve(x: i32) -> i32 {\n    let _ = y;\n    true\n}",
    );
    let run = folder.run("check left.rs right.rs");
    run.expect(2, "right.rs:2:13");
    run.expect(2, "error[E0308]");
    let diagnostic = &folder.run("check left.rs right.rs --json").json()["diagnostics"][0];
    assert_eq!(
        (&diagnostic["side"], &diagnostic["place"]["line"]),
        (&json!("right"), &json!(2))
    );
    folder.write("pair.bils", "fun x -> x\n||| fun x -> x +");
    folder.run("check pair.bils").expect(2, "pair.bils:2:");
}

#[test]
fn json_is_one_object_whatever_goes_wrong() {
    let folder = Folder::pair(DIVIDE, SHIFT);
    for (arguments, cause) in [
        ("check --json left.rs absent.rs", "cannot read absent.rs"),
        ("check --json left.rs", "needs two files"),
        ("check --json left.rs right.rs --timeout 0", "above 0"),
        ("check --json left.rs right.rs --ints huge", "wrapping"),
        ("check --json", "<LEFT>"),
    ] {
        let object = folder.run(arguments).json();
        assert!(
            object["verdict"] == "error" && object["reason"].as_str().unwrap().contains(cause),
            "{object}"
        );
    }
}

#[test]
fn without_z3_the_verdict_says_that_it_would_help() {
    let pair = "fun p -> let (a, b) = p in if 0 < a && a < b then a * a < b * b else true ||| fun p -> true";
    let folder = Folder::with(&[("pair.bils", pair)]);
    folder.run("check pair.bils").expect(0, "equivalent");
    run(folder
        .command("check pair.bils --timeout 2")
        .env("PATH", folder.0.path()))
    .expect(3, "`z3`");
}

#[test]
fn ast_prints_the_tree() {
    Folder::pair(DIVIDE, "")
        .run("ast left.rs")
        .expect(0, "halve");
}

#[test]
fn a_link_holds_the_pair() {
    let run = Folder::pair(DIVIDE, SHIFT)
        .run("link left.rs right.rs --entry halve --base https://example.org/a/#old");
    let fragment = run
        .stdout
        .trim()
        .strip_prefix("https://example.org/a/#")
        .unwrap();
    let right = crate::linked_pair(fragment).sources.right;
    assert_eq!(
        (right.text.as_str(), right.entry.as_deref()),
        (SHIFT, Some("halve"))
    );
}
