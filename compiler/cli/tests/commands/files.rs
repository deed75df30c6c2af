//! Files as people save them.

use crate::Folder;

const CLEAN: &str = "fn step(x: u8) -> u8 {\n    x + 1\n}\n";
const OTHER: &str = "fn step(x: u8) -> u8 { x.wrapping_add(1) }";

#[test]
fn each_way_of_saving_gives_the_clean_result() {
    let test_module =
        "#[cfg(test)]\nmod tests {\n    #[test]\n    fn t() { assert!(0.5 < 1.0) }\n}\n";
    for (text, line) in [
        (format!("\u{feff}{CLEAN}"), 2),
        (CLEAN.replace('\n', "\r\n"), 2),
        (CLEAN.replace("    ", "\t").trim_end().to_owned(), 2),
        (format!("#!/usr/bin/env rust-script\n{CLEAN}"), 3),
        (CLEAN.replace("step", "größe /* 🦀 */"), 2),
        (
            format!("//! A file.\n#![allow(unused)]\n/// Adds.\n#[inline]\npub {CLEAN}"),
            6,
        ),
        (
            format!("fn main() {{ std::process::exit(0) }}\n{CLEAN}{test_module}"),
            3,
        ),
    ] {
        let expected = format!(
            "x = 255: left panics at line {line} (attempt to add with overflow); right returns 0"
        );
        Folder::pair(&text, OTHER)
            .run("check left.rs right.rs")
            .expect(1, &expected);
    }
}

#[test]
fn errors_have_the_column_that_an_editor_shows() {
    for (text, place) in [
        ("\u{feff}fn f() -> u8 { y }", "left.rs:1:16"),
        (
            "#!/bin/run\r\nfn f() -> u8 {\r\n/* é🦀 */ y }",
            "left.rs:3:10",
        ),
    ] {
        Folder::pair(text, "")
            .run("compile left.rs")
            .expect(2, place);
    }
}

#[test]
fn broken_files_get_their_cause() {
    for (bytes, cause) in [
        ("fn f() { panic!(“no”) }".as_bytes(), "quot"),
        (b"fn f() {\n  if true {\n}", "never closed"),
        (b"", "no function"),
        (
            b"fn f() {}\n// caf\xe9",
            "line 2 has bytes that are not UTF-8",
        ),
        (b"\xff\xfef\0n\0", "UTF-16"),
    ] {
        Folder::with(&[("left.rs", bytes)])
            .run("compile left.rs")
            .expect(2, cause);
    }
}
