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

#[cfg(target_os = "linux")]
#[test]
fn z3_ends_when_the_check_is_killed() {
    use std::os::unix::fs::PermissionsExt;
    use std::{env, fs, thread};

    let cubes = "fun x -> fun y -> fun z -> x*x*x + y*y*y + z*z*z == 33
        |||_int -> int -> int -> bool fun x -> fun y -> fun z -> false";
    // It stands in for a Z3 that is too busy to read its input.
    let busy = "#!/bin/sh\necho $$ > id.new; mv id.new id; exec sleep 600\n";
    let folder = Folder::with(&[("pair.bils", cubes), ("bin/z3", busy)]);
    let path = |name| folder.0.path().join(name);
    fs::set_permissions(path("bin/z3"), PermissionsExt::from_mode(0o755)).unwrap();
    let search_path = format!("{}:{}", path("bin").display(), env::var("PATH").unwrap());
    let mut command = folder.command("check pair.bils --timeout 600");
    let mut check = command.env("PATH", search_path).spawn().unwrap();
    let comes_true = |condition: &dyn Fn() -> bool| {
        (0..600).any(|_| {
            thread::sleep(Duration::from_millis(100));
            condition()
        })
    };
    let has_started = comes_true(&|| path("id").exists());
    check.kill().and_then(|()| check.wait()).unwrap();
    assert!(has_started);
    let id = fs::read_to_string(path("id")).unwrap();
    // A process that has ended has no command, even before it is waited for.
    let command = format!("/proc/{}/cmdline", id.trim());
    assert!(comes_true(&|| fs::read(&command)
        .unwrap_or_default()
        .is_empty()));
}
