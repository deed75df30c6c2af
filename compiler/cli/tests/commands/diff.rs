//! `diff`, between two files.

use crate::Folder;

const OLD: &str = "
    fn helper(x: u8) -> u8 { x / 2 }
    fn caller(x: u8) -> u8 { helper(x) }
    fn broken(x: u8) -> bool { x < 9 }
    fn untouched() { std::thread::yield_now() }
    fn removed() {}";

fn new() -> String {
    OLD.replace("x / 2", "x >> 1")
        .replace("x < 9", "x <= 9")
        .replace("removed", "added")
}

#[test]
fn each_function_whose_reachable_code_changed_gets_a_line() {
    let folder = Folder::pair(OLD, &new());
    let run = folder.run("diff left.rs right.rs");
    let verdicts: Vec<_> = run
        .stdout
        .lines()
        .map(|line| line.split(": ").take(2).collect::<Vec<_>>())
        .collect();
    assert_eq!(
        verdicts,
        [
            ["caller", "equivalent"],
            ["broken", "inequivalent"],
            ["removed → added", "equivalent"]
        ]
    );
    run.expect(1, "x = 9: left returns false; right returns true");
    let function = &folder.run("diff left.rs right.rs --json").json()["functions"][1];
    assert!(
        function["name"] == "broken" && function["witness"]["arguments"][0] == "9",
        "{function}"
    );
}

#[test]
fn comments_are_no_change_and_bad_syntax_is_an_error() {
    Folder::pair(OLD, &OLD.replace("{ x", "{ /* so */\n x"))
        .run("diff left.rs right.rs")
        .expect(0, "No function");
    Folder::pair(OLD, "fn (")
        .run("diff left.rs right.rs")
        .expect(2, "right.rs:1");
}

#[test]
fn a_change_that_only_a_release_build_shows_is_found_in_that_mode() {
    let folder = Folder::pair(
        "fn f(x: u8) { assert!(x > 0) }",
        "fn f(x: u8) { debug_assert!(x > 0) }",
    );
    folder
        .run("diff left.rs right.rs --ints wrapping")
        .expect(1, "f: inequivalent");
}

#[test]
fn a_traits_method_is_compared_and_a_name_that_is_not_unique_is_inconclusive() {
    let diff = |old: &str| Folder::pair(old, &old.replace('7', "9")).run("diff left.rs right.rs");
    diff("struct G(u8); impl From<u8> for G { fn from(x: u8) -> G { G(x / 7) } }")
        .expect(1, "<G as From<u8>>::from: inequivalent");
    diff("struct G<T>(T); impl G<u8> { fn m() -> u8 { 0 } } impl G<i8> { fn m() -> u8 { 7 } }")
        .expect(3, "G::m: inconclusive: Several");
}
