//! Proofs of an entry by the helpers that changed.

use std::time::Duration;

use api::{Ints, Report, Source, Sources, Verdict};
use trust::verdict::check;

/// The report on `f`, where `BODY` stands for each side's own text.
fn report(file: &str, bodies: [&str; 2]) -> Report {
    report_in(Ints::Checked, file, bodies)
}

fn report_in(ints: Ints, file: &str, bodies: [&str; 2]) -> Report {
    let [left, right] = bodies.map(|body| Source {
        entry: Some("f".into()),
        ..Source::rust(file.replace("BODY", body))
    });
    let sources = Sources {
        left,
        right,
        ints,
        ..Sources::default()
    };
    trust::on_a_deep_stack(move || check(&sources, Duration::from_secs(5)))
}

#[test]
fn a_helper_is_proved_alone_whatever_its_callers_do() {
    let file = "use std::hash::*;
        fn low(x: u32) -> u32 { BODY }
        fn f(x: u32) -> u64 { let mut state = DefaultHasher::new(); low(x).hash(&mut state); state.finish() }";
    let report = report(file, ["x % 8", "x & 7"]);
    assert_eq!(report.verdict, Verdict::Equivalent, "{report:?}");
    assert!(report.reason.unwrap().ends_with("on every input: `low`."));
}

#[test]
fn a_helper_that_differs_alone_is_still_proved_in_its_caller() {
    let file = "fn half(x: i32) -> i32 { BODY } fn f(x: u8) -> i32 { half(x.into()) }";
    assert_eq!(
        report(file, ["x / 2", "x >> 1"]).verdict,
        Verdict::Equivalent
    );
}

#[test]
fn an_unbounded_argument_may_be_outside_its_type() {
    let file = "fn g(x: u8) -> bool { BODY } fn f(x: u8) -> bool { g(x - 1) }";
    assert_eq!(
        report_in(Ints::Unbounded, file, ["x >= 0", "true"]).verdict,
        Verdict::Inequivalent
    );
}

#[test]
fn what_else_a_caller_sees_is_not_left_out() {
    for (file, bodies) in [
        (
            "fn g() -> Vec<u8> { BODY } fn f() -> usize { g().capacity() }",
            ["Vec::new()", "Vec::with_capacity(9)"],
        ),
        (
            "fn g(v: &[u8; 2]) -> &u8 { BODY } fn f(v: [u8; 2]) -> bool { std::ptr::eq(g(&v), &v[0]) }",
            ["if v[0] < v[1] { &v[1] } else { &v[0] }", "if v[0] > v[1] { &v[0] } else { &v[1] }"],
        ),
        (
            "use std::rc::Rc; fn g(a: &Rc<u8>) -> Rc<u8> { BODY }
             fn f(x: u8) -> bool { let a = Rc::new(x); Rc::ptr_eq(&g(&a), &a) }",
            ["a.clone()", "Rc::new(**a)"],
        ),
        (
            "struct D(u8); impl Drop for D { fn drop(&mut self) { print!(\"{}\", self.0) } }
             fn g(n: &mut u8, x: u8) { BODY } fn f(x: u8) { let mut d = D(0); g(&mut d.0, x) }",
            ["*n = 1; assert!(x > 0)", "assert!(x > 0); *n = 1"],
        ),
        (
            "static mut N: u8 = 0; fn g() { unsafe { BODY } } fn f() -> u8 { g(); unsafe { N } }",
            ["N = 1", "N = 2"],
        ),
        (
            "fn g<T: Ord>(a: T, b: T) -> bool { BODY }
             #[derive(PartialEq, Eq, PartialOrd)] struct L;
             impl Ord for L { fn cmp(&self, _: &L) -> std::cmp::Ordering { print!(\"!\"); 0.cmp(&0) } }
             fn f() -> bool { g(L, L) }",
            ["a.cmp(&b).is_eq()", "a == b"],
        ),
        (
            "fn g() -> impl Iterator<Item = u8> { BODY } fn f() -> usize { g().size_hint().0 }",
            ["0..3", "(0..3).filter(|_| true)"],
        ),
        (
            "use std::error::Error; fn g() -> Result<(), Box<dyn Error>> { BODY }
             fn f() -> bool { g().unwrap_err().is::<std::fmt::Error>() }",
            ["Err(std::fmt::Error)?", "Err(Box::new(Box::new(std::fmt::Error)))"],
        ),
    ] {
        let report = report(file, bodies);
        assert_ne!(report.verdict, Verdict::Equivalent, "{file}");
    }
}
