//! A proof is told in the user's terms, and claims nothing that was not proved.
#![cfg(test)]

use std::time::{Duration, Instant};

use api::{RemarkKind, Report, Source, Sources, Verdict};
use rust2bils_core as core;

struct WithoutSolver(Instant);

impl core::Host for WithoutSolver {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    fn timeout(&self) -> Duration {
        Duration::from_secs(120)
    }

    fn solve(&self, _: &str, _: Duration) -> Result<String, String> {
        Err("these proofs need no Z3".into())
    }
}

fn proof(left: &str, right: &str) -> Report {
    let sources = Sources {
        left: Source::rust(left),
        right: Source::rust(right),
        ..Sources::default()
    };
    let thread = std::thread::Builder::new().stack_size(core::STACK_BYTES);
    let report = thread.spawn(move || {
        let part = core::plan(&sources, core::Purpose::Check).unwrap().parts[0].sources(&sources);
        core::compare(&part, &WithoutSolver(Instant::now()))
    });
    let report = report.unwrap().join().unwrap();
    assert_eq!(report.verdict, Verdict::Equivalent, "{report:?}");
    report
}

#[track_caller]
fn assert_invariants(left: &str, right: &str, expected: &[&str]) {
    assert_eq!(proof(left, right).invariants, expected);
}

#[test]
fn a_loop_is_matched_with_an_iterator_chain() {
    let left = "fn f(v: &[u32]) -> u32 {\n    // The whole.\n    v.iter().sum()\n}";
    let right = "fn f(v: &[u32]) -> u32 {\nlet mut t = 0;\nfor x in v { t += x }\nt\n}";
    let report = proof(left, right);
    let quoted = |kind| {
        let remark = report.account.iter().find(|it| it.kind == kind).unwrap();
        Vec::from_iter(
            remark
                .excerpts
                .iter()
                .map(|it| &[left, right][it.side][it.place.span().range()]),
        )
    };
    assert_eq!(
        quoted(RemarkKind::Changed),
        ["v.iter().sum()", "let mut t = 0;\nfor x in v { t += x }\nt"]
    );
    assert_eq!(quoted(RemarkKind::Loop), ["v.iter().sum()", "for x in v"]);
    assert_eq!(report.invariants, ["the `sum` so far equals `t`"]);
}

#[test]
fn a_variable_of_the_library_is_not_taken_for_its_namesake() {
    assert_invariants(
        "fn f(v: &[u32], total: u32, index: u32) -> u32 { v.iter().fold(total, |a, x| a.rotate_left(1) ^ x) ^ index }",
        "fn f(v: &[u32], mut t: u32, index: u32) -> u32 { for x in v { t = t.rotate_left(1) ^ x } t ^ index }",
        &["the result of `fold` so far equals `t`"],
    );
}

#[test]
fn fields_behind_a_reference_have_each_sides_own_names() {
    let side = |fields: &str, name: &str| {
        format!(
            "struct Tally {{ {fields} }}
            fn f({name}: &mut Tally, v: &[u8]) {{ for x in v {{ if *x > 9 {{ {name}.high += 1 }} }} }}"
        )
    };
    assert_invariants(
        &side("low: u32, high: u32", "tally"),
        &side("high: u32, low: u32", "counts").replace("> 9", ">= 10"),
        &["`tally.high` equals `counts.high`"],
    );
}

#[test]
fn a_fact_of_one_call_is_not_claimed_for_another() {
    let side = |start: &str, test: &str| {
        format!(
            "fn mix(mut h: u32, v: &[u32]) -> u32 {{ for x in v {{ h = h.wrapping_add(*x) }} h }}
            pub fn f(v: &[u32], w: &[u32]) -> (u32, bool) {{ (mix(1, v), mix({start}, w) {test}) }}"
        )
    };
    let report = proof(&side("0", "> 3 || true"), &side("5", "> 4 || true"));
    assert!(
        !report.invariants.iter().any(|it| it.contains("equals")),
        "{report:?}"
    );
}

#[test]
fn a_relation_that_was_only_guessed_is_not_told() {
    assert_invariants(
        "fn f(v: &[u32]) -> u32 { v.iter().fold(0, |s, x| s.wrapping_add(*x)) }",
        "fn f(v: &[u32]) -> u32 { v.iter().rev().fold(0, |s, x| s.wrapping_add(*x)) }",
        &[],
    );
}

#[test]
fn a_type_is_told_by_its_fields_and_variants() {
    assert_invariants(
        "pub struct Last { seen: Option<u8> }
        impl Last {
            pub fn new() -> Last { Last { seen: None } }
            pub fn put(&mut self, x: u8) { self.seen = Some(x) }
            pub fn get(&self) -> Option<u8> { self.seen }
        }",
        "pub struct Last { is_set: bool, value: u8 }
        impl Last {
            pub fn new() -> Last { Last { is_set: false, value: 0 } }
            pub fn put(&mut self, x: u8) { (self.is_set, self.value) = (true, x) }
            pub fn get(&self) -> Option<u8> { if self.is_set { Some(self.value) } else { None } }
        }",
        &[
            "the value in left `self.seen` equals right `self.value`, where there is one",
            "it never happens that left `self.seen` is None and right `self.is_set` is true",
            "it never happens that left `self.seen` is Some and right `self.is_set` is false",
        ],
    );
}

#[test]
fn a_closures_state_has_the_names_of_what_it_captures() {
    assert_invariants(
        "fn f() -> impl FnMut() -> u32 { let mut up = 0u32; move || { up = up.wrapping_add(1); up } }",
        "fn f() -> impl FnMut() -> u32 { let mut n = 0u32; move || { n = 1u32.wrapping_add(n); n } }",
        &["`up` equals `n`"],
    );
}

#[test]
fn a_renamed_field_equals_the_old_one() {
    let side = |name: &str| {
        format!(
            "pub struct Log {{ {name}: Vec<u8> }}
            impl Log {{
                pub fn new() -> Log {{ Log {{ {name}: Vec::new() }} }}
                pub fn add(&mut self, x: u8) {{ self.{name}.push(x) }}
                pub fn last(&self) -> Option<u8> {{ self.{name}.last().copied() }}
            }}"
        )
    };
    assert_invariants(
        &side("items"),
        &side("entries"),
        &["left `self.items` equals right `self.entries`"],
    );
}

#[test]
fn layout_and_comments_are_no_change() {
    let report = proof(
        "fn f(a: u32, b: u32) -> u32 {\n    let c = a ^ b; // Mixed.\n    c & a\n}",
        "fn f(a: u32, b: u32) -> u32 {\n  // Two steps.\n  let c = a^b;\n\n  a & c\n}",
    );
    let texts = Vec::from_iter(report.account.iter().map(|it| (it.kind, it.text.as_str())));
    assert_eq!(texts[0], (RemarkKind::Changed, "`c & a` became `a & c`."));
    assert_eq!(
        Vec::from_iter(texts[1..].iter().map(|it| it.0)),
        [RemarkKind::Paths]
    );
}
