//! Verdicts on generic functions: which samples stand for every type, and which do not.

use std::time::Duration;

use api::Verdict::{self, Equivalent, Inconclusive, Inequivalent};
use api::{Report, Source, Sources};
use trust::verdict::{check, reproduce};

#[track_caller]
fn expect(verdict: Verdict, left: &str, right: &str) -> Report {
    let sources = Sources {
        left: Source::rust(left),
        right: Source::rust(right),
        ..Sources::default()
    };
    let timeout = Duration::from_secs(if verdict == Inconclusive { 2 } else { 60 });
    let report = trust::on_a_deep_stack(move || check(&sources, timeout));
    assert_eq!(report.verdict, verdict, "{left}\n{right}\n{report:#?}");
    if let Some(witness) = &report.witness {
        reproduce(witness).unwrap();
    }
    report
}

#[track_caller]
fn bodies(verdict: Verdict, signature: &str, left: &str, right: &str) -> Report {
    let [left, right] = [left, right].map(|body| format!("fn f{signature} {{ {body} }}"));
    expect(verdict, &left, &right)
}

#[test]
fn a_proof_names_the_types_that_it_holds_for() {
    let report = bodies(
        Equivalent,
        "<K: Ord + std::fmt::Debug, V: Clone>(a: (K, V), b: (K, V)) -> V",
        "if a.0 < b.0 { a.1 } else { b.1.clone() }",
        "if a.0.cmp(&b.0).is_ge() { b.1 } else { a.1 }",
    );
    assert!(report.notes[0].contains("for every `K`, `V` of nonzero size"));
}

#[test]
fn lengths_are_matched_by_their_places_in_the_signature() {
    let grid = |field: &str, parameters: &str, function: &str| {
        format!(
            "pub struct G<const R: usize, const C: usize> {{ pub cells: {field} }} impl<{parameters}> G<R, C> {{ pub fn f{function} }}"
        )
    };
    let (in_order, swapped) = (
        "const R: usize, const C: usize",
        "const C: usize, const R: usize",
    );
    let (rows, columns) = ("[[u8; C]; R]", "[[u8; R]; C]");
    for head in ["(&self) -> usize", "() -> usize"] {
        let [left, right] = ["R + 0", "C"].map(|body| format!("{head} {{ {body} }}"));
        expect(
            Inconclusive,
            &grid(rows, in_order, &left),
            &grid(rows, swapped, &right),
        );
    }
    let [left, right] = ["R + 0", "R"].map(|body| format!("(&self) -> usize {{ {body} }}"));
    expect(
        Inconclusive,
        &grid(rows, in_order, &left),
        &grid(columns, in_order, &right),
    );
    let report = expect(
        Equivalent,
        &grid(rows, in_order, &left),
        &grid(rows, in_order, &right),
    );
    assert!(
        report.notes[0]
            .contains("every `R`, `C` at which the items of each list have a nonzero size")
    );
    let marker = |length| {
        format!("pub struct P<const A: usize>; pub fn f<const A: usize>() -> P<{length}> {{ P }}")
    };
    expect(Inconclusive, &marker("A"), &marker("3"));
}

#[test]
fn an_assumption_may_speak_of_a_length() {
    let assuming = |assumption: &str| {
        let side = |body| {
            Source::rust(format!(
                "fn f<const N: usize>(a: [u8; N]) -> u8 {{ {body} }}"
            ))
        };
        let mut sources = Sources {
            left: side("a[0]"),
            right: side("a.first().copied().unwrap_or(0)"),
            ..Sources::default()
        };
        sources.conditions.assumptions.push(assumption.into());
        trust::on_a_deep_stack(move || check(&sources, Duration::from_secs(10)))
    };
    let report = assuming("N > 0");
    assert_eq!(report.verdict, Equivalent);
    assert!(report.notes.iter().any(|it| it.contains("for every `N`")));
    assert_eq!(assuming("N != 1").verdict, Inconclusive);
}

#[test]
fn values_that_are_equal_may_be_told_apart() {
    let signature = "<T: Eq>(a: T, b: T) -> T";
    bodies(Inequivalent, signature, "if a == b { b } else { a }", "a");
    bodies(
        Equivalent,
        signature,
        "if a == b { b } else { a }",
        "if b != a { a } else { b }",
    );
    let signature = "<T: Ord + std::fmt::Display>(a: T, b: T) -> String";
    bodies(
        Inequivalent,
        signature,
        "a.max(b).to_string()",
        "b.max(a).to_string()",
    );
    let signature = "<T: Eq + std::hash::Hash + Clone>(v: &[T]) -> Option<T>";
    let set = "let mut seen = std::collections::HashSet::new();";
    bodies(
        Inequivalent,
        signature,
        &format!("{set} v.iter().find(|x| !seen.insert(*x)).cloned()"),
        &format!("{set} v.iter().find_map(|x| seen.replace(x)).cloned()"),
    );
}

#[test]
fn a_value_may_differ_from_itself_and_be_unordered() {
    bodies(
        Inequivalent,
        "<T: PartialEq>(a: T) -> bool",
        "a == a",
        "true",
    );
    bodies(Equivalent, "<T: Eq>(a: T) -> bool", "a == a", "true");
    let signature = "<T: PartialOrd>(a: T, b: T) -> bool";
    bodies(Inequivalent, signature, "a < b", "!(a >= b)");
    // Floats pass, and sets under inclusion do not.
    bodies(
        Inconclusive,
        signature,
        "a <= b || b <= a",
        "a == a && b == b",
    );
}

#[test]
fn what_looks_at_the_type_is_not_proved() {
    bodies(
        Inconclusive,
        "<T>(_: T) -> bool",
        "size_of::<T>() < 100",
        "true",
    );
    bodies(
        Inconclusive,
        "<T: Ord>(_: T) -> bool",
        "align_of::<T>() < 100",
        "true",
    );
    for bound in ["std::fmt::Debug", "Eq + std::fmt::Debug"] {
        let signature = format!("<T: {bound}>(x: T) -> bool");
        bodies(
            Inconclusive,
            &signature,
            "format!(\"{x:?}\").is_empty()",
            "false",
        );
    }
    bodies(
        Inconclusive,
        "<T: Default + PartialEq>(_: T) -> bool",
        "T::default() == T::default()",
        "true",
    );
    bodies(
        Inconclusive,
        "<T: std::ops::BitOr<Output = T>>(a: T, b: T) -> T",
        "a | b",
        "b | a",
    );
    bodies(
        Inconclusive,
        "<const N: usize>(_: [u8; N]) -> bool",
        "N > 0",
        "true",
    );
    bodies(
        Inconclusive,
        "<T: PartialEq + std::hash::Hash>(x: T) -> bool",
        "x == x",
        "true",
    );
    let same_variant = "std::mem::discriminant(&a) == std::mem::discriminant(&b)";
    bodies(
        Inconclusive,
        "<T: Eq>(a: T, b: T) -> bool",
        same_variant,
        "true",
    );
    let is_text = "(&x as &dyn std::any::Any).is::<String>()";
    bodies(Inconclusive, "<T: 'static>(x: T) -> bool", is_text, "false");
}

#[test]
fn the_sides_get_one_sample_whatever_their_bounds() {
    let larger = |generics: &str, ty: &str| {
        format!("fn f{generics}(a: {ty}, b: {ty}) -> {ty} {{ if a > b {{ a }} else {{ b }} }}")
    };
    expect(
        Equivalent,
        &larger("<T: Ord>", "T"),
        &larger("<U: PartialOrd>", "U"),
    );
    let report = expect(Equivalent, &larger("", "i32"), &larger("<T: Ord>", "T"));
    assert!(report.notes[0].contains("`T = i32`, as the other side's signature requires"));
    let signature = "<T: Ord>(set: &std::collections::BTreeSet<T>) -> bool";
    bodies(Inequivalent, signature, "set.len() > 1", "set.is_empty()");
}
