//! Input past a limit is refused with its cause, and no check outlives its time.

use std::time::{Duration, Instant};

use crate::Folder;

#[test]
fn input_past_a_limit_is_refused() {
    let nested =
        |open: &str, close: &str| format!("{}x{}", open.repeat(100_000), close.repeat(100_000));
    for body in [
        " ".repeat(9 << 20),
        nested("(", ")"),
        nested("{", "}"),
        nested("!", ""),
        nested("", " ^ x"),
        nested("", ".min(x)"),
        nested("|| ", ""),
        nested("if x == 0 { 1 } else ", "").replace("else x", "else { x }"),
        format!("let _: {} = None; x", nested("Option<", ">")),
        "[x; 4_000_000_000][0]".into(),
        "[([([(x,); 200],); 200],); 200][0].0[0].0[0].0".into(),
        "fn grow<T: Copy>(t: T) -> u8 { grow((t, t)) } grow(x)".into(),
    ] {
        let folder = Folder::pair(
            &format!("fn f(x: u8) -> u8 {{ {body} }}"),
            "fn f(x: u8) -> u8 { x }",
        );
        let object = folder.run("check left.rs right.rs --json").json();
        let names_limit = ["limit", "more than"]
            .iter()
            .any(|it| object["reason"].to_string().contains(it));
        let is_refused = object["verdict"] == "error" && names_limit;
        assert!(is_refused, "{:.40}: {:.200}", body, object.to_string());
    }
}

#[test]
fn a_check_ends_with_its_time() {
    let collatz =
        "let rec f n = if n <= 1 then 0 else f (if n mod 2 = 0 then n / 2 else 3 * n + 1) in f n";
    let folder = Folder::with(&[("pair.bils", format!("fun n -> {collatz} ||| fun n -> 0"))]);
    let start = Instant::now();
    folder
        .run("check pair.bils --timeout 0.5")
        .expect(3, "inconclusive");
    assert!(start.elapsed() < Duration::from_secs(5));
}
