//! Calls to C. Each refutation's stubs are built and run by rustc.

use api::Verdict::{self, Equivalent, Error, Inequivalent};

use crate::boundary::{assert_says, expect};

const PRELUDE: &str = "use std::{ffi::*, mem::MaybeUninit, ptr};
#[repr(C)] struct Buffer { tag: u8, data: *mut i32 }
unsafe extern \"C\" {
    safe fn tick(n: i32) -> i32; fn abort() -> !;
    fn fill(out: *mut i32); fn look(at: *const i32); fn keep(at: &mut i32);
    fn update(buffer: *mut Buffer); fn state() -> *mut i32; fn bytes(at: *mut u8, count: usize);
    fn malloc(size: usize) -> *mut c_void; fn free(at: *mut c_void); fn strlen(text: *const c_char) -> usize;
}";

#[track_caller]
fn compare(verdict: Verdict, left: &str, right: &str) -> api::Report {
    let side = |body: &str| format!("fn f(mut x: i32) -> i32 {{ unsafe {{ {body} }} }}\n{PRELUDE}");
    expect(verdict, &side(left), &side(right))
}

#[test]
fn calls_are_observed_in_order_and_may_answer_anything() {
    compare(
        Equivalent,
        "let a = tick(x); a.wrapping_add(tick(1))",
        "[x, 1].map(|n| tick(n)).into_iter().fold(0, i32::wrapping_add)",
    );
    compare(Inequivalent, "tick(1); tick(2); 0", "tick(2); tick(1); 0");
    compare(Inequivalent, "tick(x) ^ tick(x)", "tick(x); tick(x); 0");
    compare(Inequivalent, "x", "tick(0); x");
    compare(Inequivalent, "if x < 0 { abort() } x", "assert!(x >= 0); x");
}

#[test]
fn a_shared_borrow_is_read_and_not_written() {
    compare(Equivalent, "let y = x; look(&y); y", "look(&x); x");
    compare(
        Equivalent,
        "look(&x); look(&x); 0",
        "let p = &x as *const i32; look(p); look(p); 0",
    );
    compare(Inequivalent, "look(&x); 0", "look(&(x | 1)); 0");
    compare(
        Inequivalent,
        "strlen(c\"ab\".as_ptr()) as i32",
        "strlen(CString::new(\"ac\").unwrap().as_ptr()) as i32",
    );
}

#[test]
fn a_place_has_one_address() {
    compare(
        Equivalent,
        "fill(&mut x); fill(&raw mut x); x",
        "let p: *mut i32 = &mut x; fill(p); fill(p); *p",
    );
    compare(
        Equivalent,
        "let mut a = [0; 3]; bytes(a.as_mut_ptr(), 3); a[2] as i32",
        "let mut v = vec![0; 3]; let p = v.as_mut_ptr(); bytes(p, v.len()); *p.add(2) as i32",
    );
}

#[test]
fn a_pointer_to_a_part_exposes_the_whole() {
    let array = |call: &str, result: &str| format!("let mut a = [x, 2]; {call}; {result}");
    for call in [
        "fill(&mut a[0])",
        "fill(&raw mut a[x as usize])",
        "fill(a[..1].as_mut_ptr())",
    ] {
        compare(Inequivalent, &array(call, "a[1]"), &array(call, "2"));
    }
    compare(Inequivalent, "look(&[1, 2][0]); 0", "look(&[1, 3][0]); 0");
    compare(
        Equivalent,
        &array("fill(&mut a[1])", "a[0]"),
        &array("fill(a.as_mut_ptr().add(1))", "a[0]"),
    );
    let vector = |pointer: &str| format!("let mut v = vec![x, 2]; fill({pointer}); v[0]");
    compare(
        Equivalent,
        &vector("&mut v[x as usize]"),
        &vector("v[x as usize..=x as usize].as_mut_ptr()"),
    );
    let record = |result: &str| {
        format!(
            "let mut b = Buffer {{ tag: 1, data: ptr::null_mut() }}; bytes(&mut b.tag, 1); {result}"
        )
    };
    compare(
        Inequivalent,
        &record("b.data.is_null() as i32"),
        &record("1"),
    );
    compare(
        Equivalent,
        "let mut t = (x, 2); fill(&mut t.0); t.1",
        "fill(&mut x); 2",
    );
}

#[test]
fn a_nested_pointer_is_followed() {
    let side = |before: &str, result: &str| {
        format!("{before} let mut b = Buffer {{ tag: 1, data: &mut x }}; update(&mut b); {result}")
    };
    compare(Inequivalent, &side("", "x"), &side("let old = x;", "old"));
    compare(Inequivalent, &side("", "0"), &side("x = 0;", "0"));
    compare(
        Inequivalent,
        &side("", "b.data.as_ref().map_or(x, |it| *it)"),
        &side("", "x"),
    );
    compare(
        Equivalent,
        &side("", "x ^ b.tag as i32"),
        &side("", "(*&raw const b).tag as i32 ^ x"),
    );
}

#[test]
fn a_kept_pointer_is_used_by_later_calls() {
    compare(
        Inequivalent,
        "keep(&mut x); tick(0); x",
        "keep(&mut x); let y = x; tick(0); y",
    );
    compare(
        Inequivalent,
        "look(&raw const x); x = 1; tick(0)",
        "look(&raw const x); x = 2; tick(0)",
    );
    compare(Equivalent, "let y = x; fill(&mut 0); y", "fill(&mut 0); x");
}

#[test]
fn a_variable_that_is_gone_shows_nothing() {
    let twice = |body: &str| format!("for _ in 0..2 {{ let mut t = 0; fill(&mut t); {body} }} x");
    compare(Equivalent, &twice("t ^= 1; x ^= t;"), &twice("x ^= t ^ 1;"));
    compare(
        Equivalent,
        &twice("x ^= t;"),
        "let mut t; for _ in 0..2 { t = 0; fill(&mut t); x ^= t; } x",
    );
}

#[test]
fn memory_that_c_allocates_is_readable_and_outlives_the_call() {
    let side = |body: &str| format!("let p = state(); if p.is_null() {{ return 0; }} {body}");
    compare(
        Equivalent,
        &side("*p ^= x; *p"),
        &side("let v = p.read() ^ x; ptr::write(p, v); v"),
    );
    compare(Inequivalent, &side("*p = 1; 0"), &side("*p = 2; 0"));
    compare(
        Inequivalent,
        &side("let v = *p; tick(0); v"),
        &side("tick(0); *p"),
    );
    let heap = |body: &str| {
        format!(
            "let p = malloc(8) as *mut i32; if p.is_null() {{ return 0; }} {body} free(p.cast()); x"
        )
    };
    compare(
        Equivalent,
        &heap("*p = x; *p.add(1) = 1; x = *p;"),
        &heap("*p.add(1) = 1; *p = x;"),
    );
    compare(
        Equivalent,
        &heap("fill(p); x = *p;"),
        &heap("fill(p); x = p.read();"),
    );
}

#[test]
fn a_returned_pointer_may_point_to_what_was_exposed() {
    let side = |result: &str| {
        format!(
            "fill(&mut x); let p = state(); let old = x; if !p.is_null() {{ *p = 7; }} {result}"
        )
    };
    compare(Inequivalent, &side("x"), &side("old"));
}

#[test]
fn undefined_behaviour_is_never_folded_into_a_proof() {
    for (body, cause) in [
        ("*state()", "null"),
        (
            "let mut m = MaybeUninit::uninit(); if x > 0 { fill(m.as_mut_ptr()); } m.assume_init()",
            "initialised",
        ),
        (
            "let p: *mut i32 = { let mut y = x; &raw mut y }; *p",
            "out of scope",
        ),
        (
            "let mut a = [x; 2]; *a.as_mut_ptr().add(2)",
            "out of bounds",
        ),
        ("*(&x as *const i32).cast_mut() = 1; x", "made from a `&`"),
        ("*(&raw const x).cast::<u8>() as i32", "not supported"),
        (
            "let mut v = vec![x]; fill(v.as_mut_ptr()); let w = v; tick(w[0])",
            "not supported",
        ),
        ("*(x as usize as *const i32)", "null"),
    ] {
        assert_says(&compare(Error, body, body), cause);
    }
}
