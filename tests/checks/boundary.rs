//! What a verdict means at the entry function's boundary, and in each integer mode.

use std::time::Duration;

use api::Verdict::{self, Equivalent, Error, Inconclusive, Inequivalent};
use api::{Ints, Report, Source, Sources};
use trust::verdict::{check, reproduce};

/// The report, if its verdict is allowed and any witness reproduces.
pub fn judge(ints: Ints, allowed: &[Verdict], left: &str, right: &str) -> Result<Report, String> {
    let mut sources = Sources {
        left: Source::rust(left),
        right: Source::rust(right),
        ints,
        ..Sources::default()
    };
    if right.starts_with("fun ") {
        sources.right.language = api::Language::Bils;
    }
    // A pair that may stay undecided takes all the time that it is given.
    let timeout = Duration::from_secs(match allowed {
        [Inconclusive] => 3,
        _ if allowed.contains(&Inconclusive) => 1,
        _ => 60,
    });
    let report = trust::on_a_deep_stack(move || check(&sources, timeout));
    if !allowed.contains(&report.verdict) {
        let witness = report.witness.as_ref().map(ToString::to_string);
        return Err(format!(
            "{}: {}",
            report.verdict.name(),
            witness.or(report.reason).unwrap_or_default()
        ));
    }
    if let (Inequivalent, Some(witness), false) =
        (report.verdict, &report.witness, ints == Ints::Unbounded)
    {
        reproduce(witness)?;
    }
    Ok(report)
}

#[track_caller]
fn expect_in(ints: Ints, allowed: &[Verdict], left: &str, right: &str) -> Report {
    match judge(ints, allowed, left, right) {
        Ok(report) => report,
        Err(fault) => panic!("{fault}"),
    }
}

#[track_caller]
pub fn expect(verdict: Verdict, left: &str, right: &str) -> Report {
    expect_in(Ints::Checked, &[verdict], left, right)
}

#[track_caller]
pub fn assert_says(report: &Report, words: &str) {
    assert!(format!("{report:?}").contains(words), "{report:#?}");
}

#[test]
fn a_mutable_parameter_holds_one_value() {
    expect(
        Equivalent,
        "fn f(x: &mut i32) -> i32 { *x + *x }",
        "fn f(x: &mut i32) -> i32 { 2 * *x }",
    );
}

#[test]
fn a_note_says_when_hobbit_may_see_no_difference() {
    let mentions_hobbit = |left, right| {
        expect(Inequivalent, left, right)
            .notes
            .concat()
            .contains("Hobbit")
    };
    assert!(mentions_hobbit(
        "fn f(x: u8) { assert!(x != 3) }",
        "fn f(x: u8) { while x == 3 {} }"
    ));
    assert!(mentions_hobbit(
        "fn f(g: fn(u8)) { g(1); panic!() }",
        "fn f(g: fn(u8)) { g(2); panic!() }"
    ));
    assert!(!mentions_hobbit(
        "fn f(g: fn(u8)) { g(1) }",
        "fn f(g: fn(u8)) { g(2) }"
    ));
    assert!(!mentions_hobbit(
        "fn f(x: u8) { assert!(x != 3) }",
        "fn f(x: u8) {}"
    ));
}

#[test]
fn a_proof_says_when_neither_side_returns() {
    assert_says(
        &expect(
            Equivalent,
            "fn f(x: u8) -> u8 { todo!() }",
            "fn f(x: u8) -> u8 { [x][x as usize + 1] }",
        ),
        "Neither",
    );
}

#[test]
fn a_long_run_is_not_taken_for_an_endless_one() {
    let slow = "fn f() -> u8 { let mut i = 0u64; while i < 1 << 60 { i += 1; } 1 }";
    expect_in(
        Ints::Checked,
        &[Equivalent, Inconclusive],
        slow,
        "fn f() -> u8 { 1 }",
    );
}

#[test]
fn types_that_differ_by_more_than_order_are_an_error() {
    let side = |item: &str| format!("{item} fn f(p: P) {{}}");
    for other in [
        "struct P { y: u8 }",
        "struct P { x: u16 }",
        "struct P { x: u8, y: u8 }",
        "enum P { X(u8) }",
    ] {
        expect(Error, &side("struct P { x: u8 }"), &side(other));
    }
    expect(Error, &side("enum P { A, B }"), &side("enum P { A, C }"));
    expect(Error, "fn f(x: &u8) {}", "fn f(x: &mut u8) {}");
    expect(
        Error,
        "fn f(x: u8) -> u8 { x }",
        "fn f(x: u8) -> u16 { x as u16 }",
    );
}

#[test]
fn a_result_that_shares_only_its_tag_differs() {
    expect(
        Inequivalent,
        "enum E { A, B } fn f() -> E { E::A }",
        "enum E { B, A } fn f() -> E { E::B }",
    );
    expect(
        Equivalent,
        "enum E { A, B } fn f() -> E { E::A }",
        "enum E { B, A } fn f() -> E { E::A }",
    );
}

#[test]
fn a_returned_place_is_named() {
    let side = |test: &str| {
        format!(
            "fn f(v: &mut [(u8, u8); 2]) -> &mut u8 {{ if v[0].1 {test} v[1].1 {{ &mut v[0].1 }} else {{ &mut v[1].1 }} }}"
        )
    };
    assert_says(&expect(Inequivalent, &side(">"), &side(">=")), "at v[1].1");
}

#[test]
fn a_witness_shows_errors_and_trees_as_its_program_does() {
    let side = |text: &str| {
        format!("fn f(s: &str) -> Result<u8, std::num::ParseIntError> {{ {text}.parse() }}")
    };
    expect(Inequivalent, &side("s"), &side("s.trim()"));
    let side = |body: &str| {
        format!("enum T {{ Leaf(u8), Node(Box<T>, Box<T>) }} fn f(t: T) -> T {{ {body} }}")
    };
    expect(
        Inequivalent,
        &side("t"),
        &side("match t { T::Node(a, b) => T::Node(b, a), leaf => leaf }"),
    );
}

#[test]
fn what_an_enum_held_before_leaves_no_trace() {
    let left = "fn f(x: Result<u8, u8>) -> Result<u8, u8> { x }";
    expect(
        Equivalent,
        left,
        "fn f(x: Result<u8, u8>) -> Result<u8, u8> { match x { Ok(v) => Ok(v), Err(e) => Err(e) } }",
    );
    expect(
        Equivalent,
        "fn f(x: &mut Option<u8>) { *x = None; }",
        "fn f(x: &mut Option<u8>) { x.insert(7); x.take(); }",
    );
}

#[test]
fn inputs_stay_within_their_types() {
    let always = |parameter: &str, test: &str| {
        let side = |body: &str| format!("fn f({parameter}) -> bool {{ {body} }}");
        expect_in(
            Ints::Checked,
            &[Equivalent, Inconclusive],
            &side(test),
            &side("true"),
        )
        .verdict
    };
    assert_eq!(
        always(
            "c: char",
            "!(0xd800..0xe000).contains(&(c as u32)) && c as u32 <= 0x10ffff"
        ),
        Equivalent
    );
    assert_eq!(
        always(
            "x: Option<(u8, [i8; 2])>",
            "x.is_none_or(|x| x.1[1] as i32 >= -128)"
        ),
        Equivalent
    );
    always("s: &str", "std::str::from_utf8(s.as_bytes()).is_ok()");
    always(
        "v: Vec<Vec<u8>>",
        "v.iter().flatten().all(|b| (*b as u32) < 256)",
    );
}

#[test]
fn what_std_leaves_open_decides_no_verdict() {
    let side = |body: &str| format!("fn f(x: u8) -> usize {{ {body} }}");
    for (open, today) in [
        ("[x; 3].binary_search(&x).unwrap()", "2"),
        (
            "let mut v = [(x, 0), (x, 1)]; v.sort_unstable_by_key(|p| p.0); v[0].1",
            "0",
        ),
        (
            "let mut n = 0; [x; 2].iter().map(|_| n += 1).zip([0]).for_each(drop); n",
            "1",
        ),
    ] {
        assert_says(
            &expect(Inconclusive, &side(open), &side(today)),
            "std leaves this open",
        );
    }
    let first = "*std::collections::HashSet::from([1, 2]).iter().next().unwrap()";
    expect_in(
        Ints::Checked,
        &[Inconclusive, Error],
        &side(first),
        &side("1"),
    );
    assert_says(
        &expect(Equivalent, &side(first), &side(first)),
        "the same possible outcomes",
    );
    expect_in(
        Ints::Checked,
        &[Inconclusive, Error],
        &side(first),
        &side(&first.replace("1, 2", "2, 1")),
    );
    expect(
        Equivalent,
        &side("[1, 5, 9].binary_search(&x).is_ok() as usize"),
        &side("matches!(x, 1 | 5 | 9) as usize"),
    );
}

#[test]
fn undefined_behaviour_is_an_error_with_its_input() {
    let side = "fn f(i: usize) -> u8 { assert!(i <= 2); unsafe { *[1, 2].get_unchecked(i) } }";
    assert_eq!(
        expect(Error, side, side)
            .witness
            .map(|witness| witness.arguments),
        Some(vec!["2".into()])
    );
}

#[test]
fn a_hand_written_side_gets_the_input_guard() {
    let sources = Sources {
        left: Source::rust("fn f(x: u8) -> bool { true }"),
        right: Source {
            language: api::Language::Bils,
            ..Source::rust("fun x -> x < 256")
        },
        ints: Ints::Checked,
        ..Sources::default()
    };
    assert_eq!(
        trust::on_a_deep_stack(move || check(&sources, Duration::from_secs(60))).verdict,
        Equivalent
    );
}

#[test]
fn overflow_follows_the_mode() {
    let side = |body: &str| format!("fn f(x: i8) -> i8 {{ {body} }}");
    for (left, right, verdicts) in [
        ("x + 1 - 1", "x", [Inequivalent, Equivalent, Equivalent]),
        (
            "-x",
            "x.wrapping_neg()",
            [Inequivalent, Equivalent, Inequivalent],
        ),
        (
            "x.abs()",
            "x.wrapping_abs()",
            [Inequivalent, Equivalent, Inequivalent],
        ),
        ("x / -1", "-x", [Equivalent, Inequivalent, Equivalent]),
        ("x % -1", "0", [Inequivalent, Inequivalent, Equivalent]),
        ("x / 2", "x >> 1", [Inequivalent; 3]),
        (
            "[x, 1, -1].iter().sum()",
            "x",
            [Inequivalent, Equivalent, Equivalent],
        ),
        (
            "debug_assert!(x > 0); x",
            "x",
            [Inequivalent, Equivalent, Inequivalent],
        ),
        (
            "x.saturating_add(1)",
            "if x == 127 { x } else { x + 1 }",
            [Equivalent; 3],
        ),
    ] {
        for (ints, verdict) in [Ints::Checked, Ints::Wrapping, Ints::Unbounded]
            .into_iter()
            .zip(verdicts)
        {
            expect_in(ints, &[verdict], &side(left), &side(right));
        }
    }
}

#[test]
fn overflow_unwinds_only_where_it_panics() {
    let guard = r#"struct D; impl Drop for D { fn drop(&mut self) { print!("d") } }"#;
    let left = format!("fn f(x: u8) -> u8 {{ let _d = D; x + 1 }} {guard}");
    let right = format!("fn f(x: u8) -> u8 {{ let y = x + 1; D; y }} {guard}");
    expect_in(Ints::Checked, &[Inconclusive], &left, &right);
    expect_in(Ints::Wrapping, &[Equivalent], &left, &right);
}

#[test]
fn a_drop_is_never_skipped() {
    let side = |body: &str| {
        format!(
            "fn f(x: &mut u8) {{ {body} }} struct G<'a>(&'a mut u8); impl Drop for G<'_> {{ fn drop(&mut self) {{ *self.0 = 1; }} }}"
        )
    };
    for body in [
        "let _g = G(x);",
        "G(x);",
        "let _v = vec![Some(G(x))];",
        "let g = G(x); let _c = move || drop(g);",
    ] {
        expect_in(
            Ints::Checked,
            &[Inequivalent, Error],
            &side(body),
            &side(""),
        );
    }
}

#[test]
fn a_search_to_some_length_is_no_proof() {
    let side = |body: &str| format!("fn f(v: &[u8]) -> bool {{ {body} }}");
    expect_in(
        Ints::Checked,
        &[Inconclusive, Inequivalent],
        &side("v.len() == 100_000_000"),
        &side("false"),
    );
}
