//! Text that was pasted with too much or too little around it.

use crate::Folder;

const WHOLE: &str = "fn double(x: u8) -> u8 {\n    x.wrapping_mul(2)\n}\n";

/// Holds the right side's error to the cause, and gives the text after its repair.
#[track_caller]
fn repaired(left: &str, pasted: &str, cause: &str) -> String {
    let report = Folder::pair(left, pasted)
        .run("check left.rs right.rs --json")
        .json();
    let error = &report["diagnostics"][0];
    assert!(
        error["message"]
            .as_str()
            .is_some_and(|it| it.contains(cause)),
        "{report}"
    );
    let repair: api::Repair = serde_json::from_value(error["repair"].clone()).unwrap();
    repair.applied_to(pasted)
}

#[test]
fn clutter_is_named_and_removed() {
    for (pasted, cause) in [
        (&*format!("```rust\n{WHOLE}```"), "Markdown fence"),
        (
            &format!("Here's one:\n\n```\n{WHOLE}```\nRun it (once):\n```sh\ncargo run\n```\n"),
            "Markdown fence",
        ),
        (&format!("{WHOLE}```\n"), "Markdown fence"),
        (
            "1 fn double(x: u8) -> u8 {\n2     x.wrapping_mul(2)\n3 }\n",
            "line numbers",
        ),
        (
            " 9 | fn double(x: u8) -> u8 {\n10 |     x.wrapping_mul(2)\n11 | }\n",
            "line numbers",
        ),
        (
            "1\nfn double(x: u8) -> u8 {\n2\n    x.wrapping_mul(2)\n3\n}\n",
            "line numbers",
        ),
        (
            "+fn double(x: u8) -> u8 {\n+    x.wrapping_mul(2)\n+}\n",
            "a diff",
        ),
        (
            "--- a/f.rs\n+++ b/f.rs\n@@ -1,3 +1,3 @@\n fn double(x: u8) -> u8 {\n-    x + x\n+    x.wrapping_mul(2)\n }\n",
            "a diff",
        ),
        ("x.wrapping_mul(2)", "in no function"),
    ] {
        assert_eq!(repaired(WHOLE, pasted, cause), WHOLE);
    }
}

#[test]
fn a_body_with_no_model_gets_a_signature_that_fits() {
    let text = repaired(
        "",
        "let mut n = 0;\nfor x in items { n += x; }\nn > limit",
        "in no function",
    );
    assert!(
        text.starts_with("fn f(items: Vec<i32>, limit: i32) -> bool {\n    let mut"),
        "{text}"
    );
}

#[test]
fn a_method_gets_an_impl() {
    let method = "pub fn area(&self) -> i32 {\n    self.w * self.h\n}\n";
    let first = repaired("", method, "is in no `impl`");
    let second = repaired(
        &first,
        &method.replace("self.w * self.h", "self.h * self.w"),
        "is in no `impl`",
    );
    Folder::pair(&first, &second)
        .run("check left.rs right.rs")
        .expect(0, "compared: This::area");
}

#[test]
fn a_missing_import_is_added_in_its_module() {
    for (pasted, cause) in [
        (
            "#![allow(unused)]\n/// Counts.\nfn f() -> usize { HashMap::<u8, u8>::new().len() }",
            "`HashMap`",
        ),
        (
            "pub mod m {\n    pub fn f() -> usize { cmp::min(0, 1) }\n}",
            "`cmp`",
        ),
        ("fn f() -> usize { repeat(1).take(0).count() }", "`repeat`"),
        (
            "fn f() -> usize { let mut s = String::new(); write!(s, \"\").unwrap(); s.len() }",
            "`write_fmt`",
        ),
        (
            "fn f() -> usize { usize::from_str(\"0\").unwrap() }",
            "`from_str`",
        ),
    ] {
        let left = "fn f() -> usize { 0 }";
        Folder::pair(left, &repaired(left, pasted, cause))
            .run("check left.rs right.rs")
            .expect(0, "equivalent");
    }
}

#[test]
fn an_ordinary_syntax_error_keeps_its_message() {
    for text in [
        "fn f() -> i8 {\n-1 +\n}",
        "/*\n```\nx\n```\n*/\nfn f( {}",
        "fn f() {}\nstruct",
        "fn f() {}\nx",
    ] {
        let report = Folder::pair(WHOLE, text)
            .run("check left.rs right.rs --json")
            .json();
        assert!(
            report["verdict"] == "error" && report["diagnostics"][0]["repair"].is_null(),
            "{report}"
        );
    }
}

#[test]
fn a_solution_is_read_as_its_site_reads_it() {
    let comment = "// Definition for a chain.\n// #[derive(Clone, Debug)]\n// pub struct ListNode {\n//   pub val: u8,\n//   pub next: Option<Box<ListNode>>\n// }\n";
    let solution = |body: &str| {
        format!(
            "impl Solution {{\n    pub fn first(head: Option<Box<ListNode>>) -> i32 {{ {body} }}\n}}\n"
        )
    };
    let (old, new) = (
        solution("head.map_or(0, |it| it.val as i32)"),
        solution("max(0, head.map_or(0, |it| it.val as i32))"),
    );
    let check = |start: &str| {
        Folder::pair(&format!("{start}{old}"), &format!("{start}{new}"))
            .run("check left.rs right.rs")
    };
    check(comment).expect(0, "compared: Solution::first");
    check("").expect(1, "val: -1");
}
