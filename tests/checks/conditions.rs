//! Verdicts on some inputs only: under assumptions, and where the left side returns.

use std::time::Duration;

use api::Verdict::{self, Equivalent, Error, Inconclusive, Inequivalent};
use api::{Change, Report, Source, Sources};
use trust::verdict::{check, reproduce};

use crate::boundary::assert_says;

const WHERE_LEFT_RETURNS: &str = "--where-left-returns";

/// Each condition is an assumption, or that flag.
fn pair(conditions: &[&str], left: &str, right: &str) -> Sources {
    let side = |text: &str| {
        if text.starts_with("fun ") {
            Source::bils(text)
        } else {
            Source::rust(text)
        }
    };
    let mut sources = Sources {
        left: side(left),
        right: side(right),
        ..Sources::default()
    };
    for &condition in conditions {
        match condition {
            WHERE_LEFT_RETURNS => Change::WhereLeftReturns.apply(&mut sources),
            _ => Change::Assume(condition.into()).apply(&mut sources),
        }
    }
    sources
}

#[track_caller]
fn judge(verdict: Verdict, sources: &Sources) -> Report {
    let timeout = Duration::from_secs(if verdict == Inconclusive { 2 } else { 60 });
    let sources = sources.clone();
    let report = trust::on_a_deep_stack(move || check(&sources, timeout));
    assert_eq!(report.verdict, verdict, "{report:#?}");
    report
}

#[track_caller]
fn expect(verdict: Verdict, conditions: &[&str], left: &str, right: &str) -> Report {
    judge(verdict, &pair(conditions, left, right))
}

const IDENTITY: &str = "fn f(x: i32) -> i32 { x }";
const ABSOLUTE: &str = "fn f(y: i32) -> i32 { y.wrapping_abs() }";

#[test]
fn an_assumption_sets_inputs_aside_and_is_named() {
    let report = expect(Equivalent, &["x >= 0"], IDENTITY, ABSOLUTE);
    assert_eq!(report.notes, ["Assuming `x >= 0`."]);
    expect(Equivalent, &["x >= -1", "x != -1"], IDENTITY, ABSOLUTE);
    expect(
        Equivalent,
        &["x >= 0"],
        IDENTITY,
        "fun x -> if x < 0 then 0 else x",
    );

    let report = expect(Inequivalent, &["x >= 0 || x == -77777"], IDENTITY, ABSOLUTE);
    assert_says(&report, "Assuming");
    let witness = report.witness.unwrap();
    assert_eq!(witness.arguments, ["-77777"]);
    reproduce(&witness).unwrap();
}

#[test]
fn an_input_on_which_it_panics_or_runs_forever_is_set_aside() {
    for assumption in [
        "u32::try_from(x).unwrap() < u32::MAX",
        "{ if x < 0 { loop {} } true }",
        "{ if x < 0 { return false; } true }",
    ] {
        expect(Equivalent, &[assumption], IDENTITY, ABSOLUTE);
    }
}

#[test]
fn it_sees_the_left_files_items_and_self() {
    let left = "pub struct S { pub n: u8 } const TOP: u8 = 9; fn small(n: u8) -> bool { n <= TOP }
        impl S { pub fn get(&self) -> u8 { if small(self.n) { self.n } else { 0 } } }";
    let right = "pub struct S { pub n: u8 } impl S { pub fn get(&self) -> u8 { self.n } }";
    expect(Equivalent, &["small(self.n)"], left, right);
    expect(Inequivalent, &["self.n <= TOP + 1"], left, right);
}

#[test]
fn it_cannot_change_an_argument() {
    let (left, right) = (
        "fn f(x: &mut u8) -> u8 { *x }",
        "fn f(x: &mut u8) -> u8 { *x = 0; 0 }",
    );
    expect(Inequivalent, &["{ *x = 0; true }"], left, right);
    expect(Inequivalent, &["{ *x = 0; true }", "*x == 1"], left, right);
}

#[test]
fn it_has_no_effect_that_a_caller_sees() {
    assert_says(
        &expect(Error, &["{ println!(); true }"], IDENTITY, ABSOLUTE),
        "cannot print",
    );
    let calls = "fn f(g: impl Fn(u8) -> u8, x: u8) -> u8 { g(x) }";
    assert_says(
        &expect(Error, &["(|| g(x))() > 0"], calls, calls),
        "cannot use `g`",
    );
    expect(
        Equivalent,
        &["x < 9"],
        calls,
        "fn f(g: impl Fn(u8) -> u8, x: u8) -> u8 { g(x % 9) }",
    );
    let with_c = "unsafe extern \"C\" { safe fn c(x: u8) -> u8; } fn f(x: u8) -> u8 { c(x) }";
    assert_says(
        &expect(Error, &["c(x) > 0"], with_c, with_c),
        "cannot call C",
    );
    expect(
        Equivalent,
        &["x < 9"],
        with_c,
        &with_c.replace("c(x)", "c(x % 9)"),
    );
}

#[test]
fn an_error_names_the_assumption_and_the_place_in_it() {
    for (assumption, column, words) in [
        ("x > 0 && y < 3", 10, "cannot find value `y`"),
        ("x + 1", 1, "bool"),
        ("x >", 4, "expected"),
        ("true } fn g() -> bool { true", 6, ""),
        ("true; false", 5, "unexpected token"),
        ("{ fn g() {} true }", 1, "cannot declare an item"),
        ("{ impl Copy for S {} true }", 1, "cannot declare an item"),
    ] {
        let report = expect(Error, &["x != 5", assumption], IDENTITY, ABSOLUTE);
        let error = &report.diagnostics[0];
        assert_eq!(
            (error.assumption.as_deref(), error.place.column),
            (Some(assumption), column),
            "{error}"
        );
        assert!(error.message.contains(words), "{error}");
    }
    assert_says(
        &expect(Error, &["x > 0"], "fun x -> x", IDENTITY),
        "left side that is Rust",
    );
}

#[test]
fn conditions_that_leave_no_input_are_an_error() {
    for assumptions in [
        &["false"][..],
        &["x > 3", "x < 2"],
        &["x * x == 2"],
        &["loop {}"],
    ] {
        assert_says(
            &expect(Error, assumptions, IDENTITY, IDENTITY),
            "No input meets",
        );
    }
    let length = "fn f(v: &[u8]) -> usize { v.len() }";
    expect(Error, &["v.iter().any(|x| *x != *x)"], length, length);
    assert_says(
        &expect(
            Error,
            &[WHERE_LEFT_RETURNS],
            "fn f(x: i32) -> i32 { todo!() }",
            IDENTITY,
        ),
        "never returns",
    );
    expect(
        Error,
        &[WHERE_LEFT_RETURNS, "x == 0"],
        "fn f(x: i32) -> i32 { 1 / x }",
        IDENTITY,
    );
}

#[test]
fn an_assumption_applies_to_the_parts_that_have_its_parameters() {
    let left =
        "pub fn a(x: i32) -> i32 { x } pub fn b(n: u8) -> u8 { n / 2 } pub fn c(k: u8) -> u8 { k }";
    let right = "pub fn a(x: i32) -> i32 { x.wrapping_abs() } pub fn b(n: u8) -> u8 { n >> 1 } pub fn c(k: u8) -> u8 { k }";
    assert_says(
        &expect(Equivalent, &["x >= 0"], left, right),
        "`x >= 0` is assumed for `a`.",
    );
    expect(Inequivalent, &["n > 0"], left, right);
    assert_says(
        &expect(Inequivalent, &["k > 0"], left, right),
        "no part that is compared",
    );
    assert_says(
        &expect(Error, &["x > 0 && n > 0"], left, right),
        "cannot find value",
    );
}

const SORT: &str = "fn f(v: &mut [u8]) { /**/ v.sort() }";
const BUBBLE: &str = "fn f(v: &mut [u8]) { /**/
    for _ in 0..v.len() { for i in 1..v.len() { if v[i - 1] > v[i] { v.swap(i - 1, i) } } } }";

#[test]
fn a_bound_among_other_tests_ends_the_search() {
    let guards = [
        "assert!(v.len() <= 3 && v.iter().all(|x| *x < 100));",
        "assert!(v.len() > 0 && v.len() <= 3 && v.iter().all(|x| *x < 100) && v[0] > 1, \"no\");",
        "if v.len() > 3 || v.iter().any(|x| *x >= 100) { panic!() }",
    ];
    for guard in guards {
        expect(
            Equivalent,
            &[],
            &SORT.replace("/**/", guard),
            &BUBBLE.replace("/**/", guard),
        );
    }
    expect(
        Equivalent,
        &["v.len() <= 3 && v.iter().all(|x| *x < 100)"],
        SORT,
        BUBBLE,
    );
    expect(
        Equivalent,
        &["v.iter().all(|x| *x < 100)", "v.len() <= 3"],
        SORT,
        BUBBLE,
    );
}

#[test]
fn only_inputs_on_which_the_left_side_returns_count() {
    let (first, safe) = (
        "fn f(v: &[u8]) -> u8 { v[0] }",
        "fn f(v: &[u8]) -> u8 { v.first().copied().unwrap_or(0) }",
    );
    assert_says(
        &expect(Equivalent, &[WHERE_LEFT_RETURNS], first, safe),
        "are set aside",
    );
    expect(Inequivalent, &[WHERE_LEFT_RETURNS], safe, first);
    expect(
        Equivalent,
        &[WHERE_LEFT_RETURNS],
        "fn f(x: i32) -> i32 { if x < 0 { loop {} } x }",
        ABSOLUTE,
    );
    expect(
        Inequivalent,
        &[WHERE_LEFT_RETURNS],
        IDENTITY,
        "fn f(x: i32) -> i32 { if x == 98765 { loop {} } x }",
    );
    expect(
        Equivalent,
        &[WHERE_LEFT_RETURNS],
        "fn f(x: i32) -> i32 { x * 2 / 2 }",
        "fun x -> x",
    );

    let sum = "fn f(v: &[u32]) -> u32 { let mut s = 0u32; for x in v { s += *x; } s }";
    let saturating = sum.replace("s += *x", "s = s.saturating_add(*x)");
    expect(Equivalent, &[WHERE_LEFT_RETURNS], sum, &saturating);
    expect(Inequivalent, &[WHERE_LEFT_RETURNS], &saturating, sum);
}

#[test]
fn a_right_side_that_may_not_end_is_not_proved() {
    let right = "fn f(x: u64) -> u64 { let mut n = x as u128; if x > 1 << 60 { while n.wrapping_mul(n) % 4 != 3 { n = n.wrapping_add(1); } } x }";
    expect(
        Inconclusive,
        &[WHERE_LEFT_RETURNS],
        "fn f(x: u64) -> u64 { x }",
        right,
    );
}

#[test]
fn calls_and_text_count_only_if_the_left_side_then_returns() {
    let left = "fn f(g: impl Fn(u8) -> u8, x: u8) -> u8 { print!(\"a\"); g(x); 100 / x }";
    let right = "fn f(g: impl Fn(u8) -> u8, x: u8) -> u8 { if x == 0 { return g(1); } print!(\"a\"); g(x); 100 / x }";
    expect(Equivalent, &[WHERE_LEFT_RETURNS], left, right);
    for (old, new) in [
        ("x == 0", "x == 77"),
        ("\"a\"", "\"b\""),
        ("g(x);", "g(x | 1);"),
    ] {
        let report = expect(
            Inequivalent,
            &[WHERE_LEFT_RETURNS],
            left,
            &right.replace(old, new),
        );
        reproduce(&report.witness.unwrap()).unwrap();
    }
}

#[test]
fn a_proof_uses_what_is_assumed_of_every_item() {
    let largest = "fn f(v: &[i32]) -> i32 { let mut m = 0; for &x in v { m = m.max(x); } m }";
    let absolute = largest.replace("max(x)", "max(x.wrapping_abs())");
    expect(
        Equivalent,
        &["v.iter().all(|x| *x >= 0)"],
        largest,
        &absolute,
    );
    // No search gets as far as the one item that these leave out.
    for assumption in [
        "(0..v.len()).all(|i| i == 5000 || v[i] >= 0)",
        "v.iter().take(5000).all(|x| *x >= 0)",
    ] {
        expect(Inconclusive, &[assumption], largest, &absolute);
    }
}

#[test]
fn a_proof_uses_that_a_list_is_sorted() {
    let scan =
        "fn f(v: &[u8], k: u8) -> bool { for &x in v { if x == k { return true; } /**/ } false }";
    let early = scan.replace("/**/", "if x > k { break; }");
    expect(Equivalent, &["v.is_sorted()"], scan, &early);
    for assumption in [
        "(1..v.len()).all(|i| i == 5000 || v[i - 1] <= v[i])",
        "v[..v.len().min(5000)].is_sorted()",
    ] {
        expect(Inconclusive, &[assumption], scan, &early);
    }
}

/// Takes the step that the first verdict offers.
#[track_caller]
fn follow(verdicts: [Verdict; 2], mut sources: Sources) -> Report {
    let step = judge(verdicts[0], &sources)
        .next
        .expect("there is a next step");
    step.change.apply(&mut sources);
    judge(verdicts[1], &sources)
}

#[test]
fn each_next_step_leads_on() {
    let (divides, guards) = (
        "fn f(x: u8) -> u8 { 100 / x }",
        "fn f(x: u8) -> u8 { 100 / x.max(1) }",
    );
    follow([Inequivalent, Equivalent], pair(&[], divides, guards));
    follow([Inequivalent, Equivalent], pair(&[], guards, divides));
    let (wraps, adds) = (
        "fn f(x: u8) -> u8 { x.wrapping_add(1) }",
        "fn f(x: u8) -> u8 { x + 1 }",
    );
    follow([Inequivalent, Equivalent], pair(&["x > 0"], wraps, adds));
    assert_eq!(expect(Inequivalent, &[], IDENTITY, ABSOLUTE).next, None);

    let reversed = "fn f(v: &[u8]) -> u8 { v.iter().rev().fold(0, |a, x| a ^ x) }";
    let report = follow(
        [Inconclusive, Equivalent],
        pair(&[], &reversed.replace(".rev()", ""), reversed),
    );
    assert_says(&report, "Assuming `v.len() <= ");
}

#[test]
fn a_loop_is_proved_by_the_equations_that_the_other_side_obeys() {
    let function = |body: &str| format!("fn f(mut a: u16, mut b: u16) -> u16 {{ {body} }}");
    let left = function("while a != b { if a > b { a -= b } else { b -= a } } a");
    let recursive = function("if b == 0 { a } else { f(b, a % b) }");
    expect(Equivalent, &[WHERE_LEFT_RETURNS], &left, &recursive);

    // Each differs on so few inputs that only the proof can notice.
    for body in [
        "while b != 0 { if a ^ b == 0x7123 && a % b == 777 { return 0 } (a, b) = (b, a % b) } a",
        "while b != 0 { (a, b) = (b, a % b) } if a.wrapping_mul(12345) == 777 { 0 } else { a }",
    ] {
        let sources = pair(&[WHERE_LEFT_RETURNS], &left, &function(body));
        let report = trust::on_a_deep_stack(move || check(&sources, Duration::from_secs(3)));
        assert_ne!(report.verdict, Equivalent, "{body}");
    }
}
