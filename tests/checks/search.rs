//! The search for a witness: where it begins, what it shows of endless loops, and how it writes a long witness.

use std::time::Duration;

use api::Verdict::{Equivalent, Inconclusive, Inequivalent};
use api::{Ints, Source, Sources};
use trust::verdict::check;

use crate::boundary::{assert_says, expect, judge};

fn sources(left: &str, right: &str) -> Sources {
    Sources {
        left: Source::rust(left),
        right: Source::rust(right),
        ..Sources::default()
    }
}

/// Each witness builds with rustc, and Run reads it back as the same input.
#[test]
fn a_long_witness_is_brief() {
    let spaced = r#"x.split(' ').filter(|word| *word == "ab").count() >= 70"#;
    for (ty, test, brief) in [
        ("Vec<u8>", "x.len() > 256", "vec![0; 257]"),
        ("&mut [u16]", "x.len() > 256", "&mut [0; 257]"),
        ("&str", "x.len() >= 300", r#"&"a".repeat(300)"#),
        (
            "(String, &str)",
            "x.0.len() >= 300",
            r#"("a".repeat(300), "")"#,
        ),
        ("&str", spaced, r#".repeat("#),
        ("Box<str>", "x.len() >= 40", r#"Box::from("a".repeat(40))"#),
        (
            "Vec<String>",
            "x.len() >= 40",
            r#"vec![String::from(""); 40]"#,
        ),
        (
            "&[Own]",
            "x.len() >= 40",
            "&Vec::from_iter((0..40).map(|_| Own { i: 0 }))",
        ),
        (
            "&[u8]",
            "x.len() > 99 && x[0] == 0 && x[99] == 1 && x[98] == 0",
            "].concat()",
        ),
        (
            "std::collections::VecDeque<bool>",
            "x.len() >= 40",
            "VecDeque::from_iter(vec![false; 40])",
        ),
        (
            "std::collections::BTreeSet<i32>",
            "x.len() >= 40",
            "BTreeSet::from_iter(0..=39)",
        ),
        (
            "Vec<Own>",
            "x.len() >= 40 && x.windows(2).all(|it| it[0].i < it[1].i)",
            "(0..=39).map(|i| Own { i: i })",
        ),
    ] {
        let side =
            |body| format!("pub struct Own {{ pub i: u8 }} pub fn f(x: {ty}) -> bool {{ {body} }}");
        let witness = expect(Inequivalent, &side(test), &side("false"))
            .witness
            .unwrap();
        assert!(witness.arguments[0].contains(brief), "{witness}");
        assert!(witness.to_string().len() < 1500, "{witness}");
        let (sources, arguments) = (
            sources(&side(test), &side("false")),
            witness.arguments.clone(),
        );
        let run = trust::on_a_deep_stack(move || rust2bils_core::run(&sources, &arguments));
        assert_eq!(run.unwrap().witness, witness);
    }
}

#[test]
fn many_calls_are_a_loop() {
    let side = |ty| {
        format!(
            "pub fn f() -> impl FnMut() -> u64 {{ let mut n: {ty} = 0; move || {{ n += 1; n as u64 }} }}"
        )
    };
    let witness = expect(Inequivalent, &side("u64"), &side("u8"))
        .witness
        .unwrap();
    assert_eq!(witness.script, ["for _ in 0..256 { result(); }"]);
    assert!(witness.left.text.ends_with("returns 255, then returns 256"));
    assert!(witness.to_string().len() < 1000 && witness.program.unwrap().lines().count() < 200);
}

const HASH: &str =
    "x.bytes().fold(k, |h, b| (h ^ b as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(9))";

/// Only `("open sesame", 77)` and its collisions tell these apart.
fn lock(tests: &str) -> Sources {
    let step = |h: u64, b: u8| {
        (h ^ u64::from(b))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            .rotate_left(9)
    };
    let hash = "open sesame".bytes().fold(77, step);
    let side = |body: &str| format!("pub fn f(x: &str, k: u64) -> bool {{ {body} }}\n");
    sources(
        &(side(&format!("k < 99 && x.len() > 9 && {HASH} == {hash}")) + tests),
        &side("false"),
    )
}

fn first_argument(sources: Sources) -> String {
    let report = trust::on_a_deep_stack(move || check(&sources, Duration::from_secs(60)));
    report.witness.unwrap().arguments.remove(0)
}

#[test]
fn the_search_begins_with_the_files_tests() {
    for tests in [
        r#"#[test] fn direct() { assert!(!f("{", 1)); assert!(f("open sesame", 77), "no"); }"#,
        r#"#[test] fn named() { let k = 77; let word: String = "open sesame".into(); assert!(f(&word, k)); }"#,
        r#"#[cfg(test)] mod tests {
            fn holds(x: &str, k: u64) { assert!(super::f(x, k)) }
            #[test] fn table() { for (x, k) in [("open sesame", 77)] { holds(x, k) } }
        }"#,
    ] {
        assert_eq!(first_argument(lock(tests)), "\"open sesame\"");
    }
}

#[test]
fn the_search_begins_with_what_the_user_has_run() {
    let sources = lock("");
    let examples = [["1", "2"], ["\"open sesame\"", "77"]];
    let part = api::Part {
        examples: examples.map(|it| it.map(String::from).into()).into(),
        ..Default::default()
    };
    let sources = part.sources(&sources);
    let report =
        trust::on_a_deep_stack(move || trust::verdict::compare(&sources, Duration::from_secs(60)));
    assert_eq!(report.witness.unwrap().arguments[0], "\"open sesame\"");
}

fn with_counter(ty: &str, test: &str, step: &str) -> String {
    format!("pub fn f(b: bool) -> u8 {{ let mut c: {ty} = 0; while b && {test} {{ {step} }} 0 }}")
}

const RETURNS: &str = "pub fn f(b: bool) -> u8 { 0 }";
const PANICS: &str = "pub fn f(b: bool) -> u8 { assert!(!b); 0 }";
const LOOPS: &str = "pub fn f(b: bool) -> u8 { while b {} 0 }";

#[test]
fn a_counter_that_wraps_runs_forever() {
    for (test, step) in [
        ("true", "c = c.wrapping_add(1); if c % 3 == 0 { c ^= 8 }"),
        ("c != 7", "c = c.wrapping_add(2)"),
        ("c <= u64::MAX", "c = c.wrapping_sub(1)"),
    ] {
        assert_says(
            &expect(Inequivalent, PANICS, &with_counter("u64", test, step)),
            "runs forever",
        );
    }
}

#[test]
fn a_counter_that_would_overflow_differs_only_from_a_return() {
    let grows = with_counter("u64", "true", "c += 1");
    assert_says(&expect(Inequivalent, RETURNS, &grows), "never returns");
    judge(Ints::Checked, &[Equivalent, Inconclusive], PANICS, &grows).unwrap();
    judge(Ints::Checked, &[Inconclusive], LOOPS, &grows).unwrap();
    judge(Ints::Wrapping, &[Inequivalent], PANICS, &grows).unwrap();
    assert_says(
        &expect(Inequivalent, LOOPS, &with_counter("u16", "true", "c += 1")),
        "panics",
    );
}

#[test]
fn a_counter_that_gets_somewhere_late_is_no_witness() {
    for (test, step) in [
        ("c != 1 << 50", "c = c.wrapping_add(2)"),
        ("c != 7", "c = c.wrapping_add(3)"),
        (
            "c != 1",
            "c = c.wrapping_add(if c == 1 << 50 { 1 } else { 2 })",
        ),
        ("c >> 50 == 0", "c += 1"),
        ("c.checked_add(1).is_some()", "c += 1"),
    ] {
        let late = with_counter("u64", test, step);
        judge(Ints::Checked, &[Equivalent, Inconclusive], RETURNS, &late).unwrap();
        judge(Ints::Checked, &[Inequivalent, Inconclusive], LOOPS, &late).unwrap();
    }
}
