//! Modules in other files, and whole crates.

use std::process::Command;

use crate::edition::package;
use crate::git::git;
use crate::{Folder, run};

const LIB: &str = "#[macro_use]\nmod macros;\npub mod shapes;\n\npub fn roll() -> u8 {\n    rand::random::<u8>() % 6\n}\n";
const MACROS: &str =
    "macro_rules! times {\n    ($a:expr, $b:expr) => {\n        $a.saturating_mul($b)\n    };\n}\n";
const SHAPES: &str =
    "mod limits;\n\npub fn area(w: u8, h: u8) -> u8 {\n    times!(w, h).min(limits::MOST)\n}\n";
const LIMITS: &str = "#[cfg(feature = \"small\")]\npub const MOST: u8 = 99;\n#[cfg(not(feature = \"small\"))]\npub const MOST: u8 = 255;\n";

fn manifest(features: &str) -> String {
    format!(
        "{}\n[dependencies]\nrand = \"0.9\"\n[features]\n{features}",
        package("2021")
    )
}

/// The same package in `old` and in `new`.
fn twins() -> Folder {
    let folder = Folder::with::<&str>(&[]);
    for side in ["old", "new"] {
        for (path, text) in [
            ("Cargo.toml", &*manifest("small = []")),
            ("src/lib.rs", LIB),
            ("src/macros.rs", MACROS),
            ("src/shapes.rs", SHAPES),
            ("src/shapes/limits/mod.rs", LIMITS),
            (
                "src/main.rs",
                "fn main() { println!(\"{}\", twice(a::roll())) }\nfn twice(x: u8) -> u8 { x.wrapping_mul(2) }",
            ),
        ] {
            folder.write(&format!("{side}/{path}"), text);
        }
    }
    folder
}

#[test]
fn a_bug_in_a_macro_of_another_file_has_a_witness_that_builds() {
    let folder = twins();
    folder.run("diff old new").expect(0, "No function");
    folder.write(
        "new/src/macros.rs",
        MACROS.replace(".saturating_mul($b)", " * $b"),
    );
    let told = "panics at line 4 of new/src/shapes.rs";
    for command in [
        "diff old new",
        "diff old/src/lib.rs new/src/lib.rs",
        "check old/src/lib.rs new/src/lib.rs",
    ] {
        folder.run(command).expect(1, told);
    }
    let report = folder.run("diff old new --json").json();
    let [part] = &report["functions"].as_array().unwrap()[..] else {
        panic!("{report}");
    };
    assert_eq!(part["name"], "shapes::area");
    assert_eq!(part["witness"]["right"]["file"], "new/src/shapes.rs");
    folder.write("witness.rs", part["witness"]["program"].as_str().unwrap());
    let path = folder.0.path();
    run(Command::new("rustc")
        .args(["--edition=2021", "witness.rs"])
        .current_dir(path))
    .expect(0, "");
    run(&mut Command::new(path.join("witness"))).expect(0, &format!("right {told}"));
}

#[test]
fn a_revision_gives_every_file_of_the_current_crate() {
    let folder = twins();
    for arguments in ["init -q", "add .", "commit -qm old"] {
        git(&folder, arguments).expect(0, "");
    }
    std::fs::remove_dir_all(folder.0.path().join("new/src/shapes")).unwrap();
    folder.write(
        "new/src/shapes.rs",
        SHAPES.replace("mod limits;", "mod limits { pub const MOST: u8 = 254; }"),
    );
    for (place, path) in [
        ("new", ""),
        ("new/src", ""),
        ("new", "src/lib.rs"),
        (".", "new"),
        (".", "new/Cargo.toml"),
    ] {
        let mut command = folder.command(&format!("diff --git HEAD {path}"));
        run(command.current_dir(folder.0.path().join(place)))
            .expect(1, "left returns 255; right returns 254");
    }
    folder.write("Cargo.toml", "[workspace]\nmembers = [\"n*\"]");
    git(&folder, "add Cargo.toml").expect(0, "");
    git(&folder, "commit -qm workspace").expect(0, "");
    folder
        .run("diff --git HEAD")
        .expect(1, "shapes::area: inequivalent");
}

#[test]
fn a_package_that_is_a_workspace_is_compared_with_its_members() {
    let folder = twins();
    for (side, answer) in [("old", 1), ("new", 2)] {
        let package = "[package]\nname = \"a\"\nedition = \"2024\"\n";
        let workspace = format!("{package}[workspace]\nmembers = [\".\", \"inner\"]");
        folder.write(&format!("{side}/Cargo.toml"), workspace);
        folder.write(&format!("{side}/inner/Cargo.toml"), package);
        let text = format!("pub fn answer() -> u8 {{ {answer} }}");
        folder.write(&format!("{side}/inner/src/lib.rs"), text);
    }
    folder
        .run("diff old new")
        .expect(1, "left returns 1; right returns 2");
}

#[test]
fn what_reaches_another_crate_is_named_and_the_rest_is_checked() {
    let folder = twins();
    folder.write("new/src/lib.rs", LIB.replace("% 6", "% 7"));
    folder.write("new/src/shapes.rs", SHAPES.replace("w, h)", "h, w)"));
    let run = folder.run("diff old new");
    run.expect(3, "roll: inconclusive: Not compared: old/src/lib.rs:6:5: not supported: code of another crate, `rand`");
    run.expect(3, "shapes::area: equivalent");
}

#[test]
fn a_method_of_another_crates_trait_is_no_mistake() {
    let folder = twins();
    for (side, count) in [("old", 1), ("new", 2)] {
        let text = format!("use rand::Ext; pub fn f(x: u8) -> u8 {{ x.shuffled({count}) }}");
        folder.write(&format!("{side}/src/lib.rs"), text);
    }
    folder
        .run("diff old new")
        .expect(3, "`rand`, which may define a method `shuffled`");
}

#[test]
fn binaries_are_compared_too() {
    let folder = twins();
    folder.write(
        "new/src/main.rs",
        "fn main() { println!(\"{}\", twice(a::roll())) }\nfn twice(x: u8) -> u8 { x * 2 }",
    );
    folder
        .run("diff old new")
        .expect(1, "twice in src/main.rs: inequivalent");
    std::fs::remove_file(folder.0.path().join("new/src/main.rs")).unwrap();
    folder
        .run("diff old new")
        .expect(3, "Only the left side has this crate");
}

#[test]
fn the_default_features_decide_and_what_they_leave_out_is_noted() {
    let folder = twins();
    folder.write("new/src/shapes/limits/mod.rs", LIMITS.replace("99", "98"));
    folder
        .run("diff old new")
        .expect(0, "differ in code that `cfg` leaves out");
    folder.write(
        "new/Cargo.toml",
        manifest("default = [\"all\"]\nall = [\"small\", \"rand/std\"]\nsmall = []"),
    );
    folder.run("diff old new").expect(1, "right returns 98");
}

#[test]
fn a_build_script_may_decide_a_condition() {
    let text = |value: u8| format!("pub fn f() -> u8 {{ #[cfg(fast)] return {value}; 0 }}");
    let folder = twins();
    for (side, value) in [("old", 1), ("new", 2)] {
        folder.write(&format!("{side}/src/lib.rs"), text(value));
        folder.write(&format!("{side}/build.rs"), "fn main() {}");
    }
    folder
        .run("diff old new")
        .expect(3, "which a build script decides");
}

#[test]
fn an_error_names_its_file_and_that_of_the_macro() {
    let folder = twins();
    folder.write(
        "new/src/macros.rs",
        MACROS.replace("saturating_mul", "times"),
    );
    let run = folder.run("compile new/src/lib.rs --entry shapes::area");
    for words in ["E0599", "new/src/shapes.rs:4:5", "new/src/macros.rs:3:12"] {
        run.expect(2, words);
    }
    folder.write("new/src/shapes.rs", "\npub fn area( {}");
    folder
        .run("diff old new")
        .expect(2, "new/src/shapes.rs:2:12");
    std::fs::remove_file(folder.0.path().join("new/src/shapes.rs")).unwrap();
    folder
        .run("diff old new")
        .expect(2, "file not found for module `shapes`");
}

#[test]
fn files_are_found_where_rustc_finds_them() {
    let folder = Folder::with(&[
        (
            "left.rs",
            "mod a; pub fn f() -> [u8; 5] { [a::b::c::N, a::d::N, a::d::e::N, a::g::h::N, a::N] }",
        ),
        (
            "a.rs",
            "pub mod b { pub mod c; } #[path = \"x/y.rs\"] pub mod d; #[path = \"z\"] pub mod g { #[path = \"../w.rs\"] pub mod h; } include!(\"x/n.in\");",
        ),
        (
            "a/b/c.rs",
            "\u{feff}#![allow(unused)]\r\npub const N: u8 = 1; // No line ends here.",
        ),
        ("x/y.rs", "pub mod e; pub const N: u8 = 2;"),
        (
            "x/e.rs",
            "pub const N: u8 = include_str!(\"n.txt\").len() as u8;",
        ),
        ("x/n.txt", "abc"),
        ("w.rs", "pub const N: u8 = 4;"),
        ("x/n.in", "pub const N: u8 = 5;"),
        ("right.rs", "pub fn f() -> [u8; 5] { [1, 2, 3, 4, 5] }"),
    ]);
    folder
        .run("check left.rs right.rs --entry f")
        .expect(0, "equivalent");
    let link = folder.run("link left.rs right.rs --base page").stdout;
    let document = crate::linked_pair(link.trim().trim_start_matches("page#"));
    folder.write("one/left.rs", document.sources.left.text);
    folder
        .run("check one/left.rs right.rs --entry f")
        .expect(0, "equivalent");
    folder.write("w.rs", "#[path = \"a.rs\"] mod again;");
    folder
        .run("compile left.rs")
        .expect(2, "the module `again` contains itself");
}
