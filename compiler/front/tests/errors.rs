//! What the front end says of faulty and of unsupported programs.
//!
//! The files in `errors/` hold cases, with a blank line between them. `«` and `»` mark each error's place, `‹` and
//! `›` the other places that it names, and a line that starts with `!` gives its text.
//! `UPDATE=1` rewrites the files to say what the front end says.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{env, fs};

use front::{Diagnostic, Edition, Source, limits};

fn errors(text: &str) -> Vec<Diagnostic> {
    let code = match front::expand(text, Default::default()) {
        Ok(code) => std::rc::Rc::new(code),
        Err((error, _)) => return vec![*error],
    };
    let errors = Source::read(&code, None)
        .and_then(|source| source.program(None))
        .err();
    errors
        .into_iter()
        .flatten()
        .map(|error| code.map.locate_error(error))
        .collect()
}

fn source(case: &str) -> String {
    let lines = case.lines().filter(|line| !line.starts_with("! "));
    lines
        .map(|line| line.replace(['«', '»', '‹', '›'], "") + "\n")
        .collect()
}

fn annotated(mut text: String) -> String {
    let errors = errors(&text);
    let mut marks: Vec<_> = errors
        .iter()
        .flat_map(|it| [(it.span.start, '«'), (it.span.end, '»')])
        .collect();
    for error in &errors {
        let others = error.labels.iter().filter(|(span, _)| *span != error.span);
        marks.extend(others.flat_map(|(span, _)| [(span.start, '‹'), (span.end, '›')]));
    }
    marks.sort_by_key(|(place, _)| *place);
    marks
        .into_iter()
        .rev()
        .for_each(|(place, mark)| text.insert(place as usize, mark));
    for Diagnostic {
        code,
        message,
        help,
        ..
    } in errors
    {
        let code = code.map(|code| format!("{code} ")).unwrap_or_default();
        let help = help.map(|help| format!(" | {help}")).unwrap_or_default();
        text += &format!("! {code}{message}{help}\n");
    }
    text
}

/// What rustc says, if it rejects the text.
fn rustcs_errors(text: &str) -> Option<String> {
    let mut rustc = Command::new("rustc")
        .args([
            "-",
            "--edition=2024",
            "--crate-type=lib",
            "--emit=metadata",
            "--out-dir",
        ])
        .arg(env!("CARGO_TARGET_TMPDIR"))
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("rustc is installed");
    rustc
        .stdin
        .take()
        .expect("the input is piped")
        .write_all(text.as_bytes())
        .expect("rustc reads its input");
    let output = rustc.wait_with_output().expect("rustc ends");
    (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into_owned())
}

/// Holds each case to its annotations, and to `agrees`, which is given our first error and rustc's.
fn check(name: &str, agrees: impl Fn(&Diagnostic, Option<&str>) -> bool) {
    let path = format!("{}/tests/errors/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(&path).expect("the cases are there");
    let said: Vec<String> = text
        .split("\n\n")
        .map(|case| annotated(source(case)))
        .collect();
    if env::var_os("UPDATE").is_some() {
        fs::write(&path, said.join("\n")).expect("the cases are writable");
    } else {
        text.split("\n\n")
            .zip(&said)
            .for_each(|(case, said)| assert_eq!(said.trim_end(), case.trim_end()));
    }
    let disagreements = said.iter().filter_map(|case| {
        let (ours, theirs) = (errors(&source(case)), rustcs_errors(&source(case)));
        let is_agreed = ours
            .first()
            .is_some_and(|first| agrees(first, theirs.as_deref()));
        let theirs = theirs
            .iter()
            .flat_map(|it| it.lines())
            .find(|line| line.starts_with("error"));
        (!is_agreed).then(|| format!("{case}rustc: {}\n\n", theirs.unwrap_or("no error")))
    });
    let disagreements: String = disagreements.collect();
    assert!(disagreements.is_empty(), "{disagreements}");
}

fn has_rustcs_code(ours: &Diagnostic, theirs: Option<&str>) -> bool {
    theirs.is_some_and(|theirs| theirs.contains(ours.code.unwrap_or("error")))
}

#[test]
fn a_fault_has_rustcs_code() {
    check("faults", has_rustcs_code);
}

#[test]
fn a_move_or_a_borrow_has_rustcs_code() {
    check("borrows", has_rustcs_code);
}

#[test]
fn borrows_that_rustc_allows_are_accepted() {
    for case in include_str!("errors/accepted.txt").split("\n\n") {
        assert_eq!(rustcs_errors(case), None, "{case}");
        assert_eq!(errors(case), [], "{case}");
    }
}

#[test]
fn a_temporary_that_only_edition_2021_keeps_settles_the_edition() {
    let text = "fn f(s: &str) -> usize { { &String::from(s) }.len() }";
    let program = |edition| Source::parse(text, edition).and_then(|it| it.program(None));
    assert!(program(None).is_ok_and(|it| it.edition == Edition::E2021));
    assert!(program(Some(Edition::E2024)).is_err_and(|it| it[0].code == Some("E0716")));
}

#[test]
fn good_rust_is_refused_as_unsupported() {
    check("refusals", |ours, theirs| {
        theirs.is_none() && ours.code.is_none()
    });
}

#[test]
fn what_the_entry_does_not_reach_may_use_anything() {
    let rest =
        "fn g() -> f64 { std::fs::read(1.5).await } struct S(f32); impl S { fn h(&self) { g!() } }";
    assert_eq!(errors(&format!("fn f() {{}} {rest}")), []);
}

#[test]
fn a_variable_may_get_its_value_late() {
    for body in [
        "let y; if x > 0 { y = 1 } else { return 0 } y",
        "let y; loop { if x > 0 { y = 1; break } } y",
        "let y; if x > 0 && { y = x; y > 1 } { y } else { 0 }",
        "let (a, b); match x { 0 => (a, b) = (1, 2), _ => { a = 0; b = 0 } } a + b",
        "for i in 0..x { let y; y = i; if y > 2 { return y } } 0",
    ] {
        assert_eq!(errors(&format!("fn f(x: u8) -> u8 {{ {body} }}")), []);
    }
}

#[test]
fn a_file_as_editors_save_it_has_its_error_in_the_same_place() {
    let clean = "// é\nfn f() -> u8 {\n    missing\n}\n";
    for text in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        format!("#!/bin/cargo\n{clean}"),
    ] {
        let [error] = &errors(&text)[..] else {
            panic!("one error in {text:?}")
        };
        assert_eq!(
            &text[error.span.start as usize..error.span.end as usize],
            "missing"
        );
    }
}

#[test]
fn a_program_past_a_limit_is_told_the_limit() {
    let (deep, long) = (limits::NESTING + 1, limits::CHAIN_LENGTH);
    for text in [
        " ".repeat(limits::SOURCE_BYTES + 1),
        format!(
            "fn f() -> u8 {{ {}1{} }}",
            "(".repeat(deep),
            ")".repeat(deep)
        ),
        format!("fn f(x: u8) -> u8 {{ x{} }}", " + x".repeat(long)),
        format!("fn f() -> u8 {{ [0; {}][0] }}", limits::ARRAY_LENGTH + 1),
        format!("fn f() {{ let x = 1; {} }}", "let x = (x, x);".repeat(40)),
        "fn f() { g(1) } fn g<T>(x: T) { g((x,)) }".into(),
    ] {
        let check = move || {
            errors(&text)
                .first()
                .is_some_and(|error| error.message.contains("limit of"))
        };
        let thread = std::thread::Builder::new()
            .stack_size(64 << 20)
            .spawn(check)
            .expect("a thread starts");
        assert!(thread.join().expect("the front end does not panic"));
    }
}

/// Work that doubled at each step would run out of the solver's steps.
#[test]
fn long_chains_of_adapters_and_of_impls_are_accepted() {
    let adapters = ".filter(|&x| x > 0).map(|x| x / 2).chain([1])".repeat(20);
    for source in ["v.iter().copied()", "(0..9)"] {
        let text = format!("fn f(v: &[u32]) -> u32 {{ {source}{adapters}.sum() }}");
        assert_eq!(errors(&text), []);
    }
    let wrapped = "let x = W(x);".repeat(100);
    let items =
        "struct W<T>(T); trait G { fn g(&self) {} } impl G for u8 {} impl<T: G> G for W<T> {}";
    assert_eq!(
        errors(&format!("fn f(x: u8) {{ {wrapped} x.g() }} {items}")),
        []
    );
}
