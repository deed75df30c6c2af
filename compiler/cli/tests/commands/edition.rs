//! Where the edition comes from. A permalink shows which was taken.

use api::Edition::{self, E2021, E2024};

use crate::Folder;

const TEXT: &str = "fn f(x: u8) -> u8 { x }";
const INHERITS: &str = "[package]\nedition.workspace = true";

pub fn package(edition: &str) -> String {
    format!("[package]\nname = \"a\"\nedition = \"{edition}\"")
}

fn workspace(edition: &str) -> String {
    format!("[workspace.package]\nedition = \"{edition}\"\n")
}

/// Has the files `a/src/lib.rs`, `b/src/lib.rs` and `loose.rs`, and a Cargo.toml in each folder named.
fn project(manifests: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&["a/src/lib.rs", "b/src/lib.rs", "loose.rs"].map(|it| (it, TEXT)));
    for (place, text) in manifests {
        folder.write(&format!("{place}/Cargo.toml"), text);
    }
    folder
}

#[track_caller]
fn taken(folder: &Folder, arguments: &str) -> Option<Edition> {
    let run = folder.run(&format!("link --base page {arguments}"));
    run.expect(0, "page#v");
    let fragment = run.stdout.trim().trim_start_matches("page#");
    let edition = crate::linked_pair(fragment).sources.edition;
    assert_eq!(fragment.starts_with("v1="), edition.is_none());
    edition
}

#[test]
fn the_flag_comes_first_then_the_nearest_manifest() {
    let folder = project(&[(".", &package("2024")), ("a", &package("2021"))]);
    let files = "a/src/lib.rs b/../a/src/lib.rs";
    assert_eq!(taken(&folder, files), Some(E2021));
    assert_eq!(
        taken(&folder, &format!("{files} --edition 2024")),
        Some(E2024)
    );
    assert_eq!(taken(&folder, "b/src/lib.rs a/../loose.rs"), Some(E2024));
}

#[test]
fn a_file_in_no_package_has_no_edition_but_the_other_sides() {
    let folder = project(&[(".", &workspace("2024")), ("a", &package("2021"))]);
    assert_eq!(taken(&folder, "loose.rs b/src/lib.rs"), None);
    assert_eq!(taken(&folder, "loose.rs a/src/lib.rs"), Some(E2021));
}

#[test]
fn an_edition_is_inherited_from_the_workspace() {
    let (old, new) = (workspace("2021"), workspace("2024"));
    let own_root = format!("{old}{INHERITS}");
    let elsewhere = format!("{INHERITS}\nworkspace = \"../b\"");
    for manifests in [
        &[(".", &*old), ("a", INHERITS)][..],
        &[(".", &new), ("a", &own_root)],
        &[(".", &new), ("a", &elsewhere), ("b", &old)],
        &[
            (".", &old),
            ("a", &format!("[workspace]\nexclude = [\"src\"]\n{new}")),
            ("a/src", INHERITS),
        ],
    ] {
        let edition = taken(&project(manifests), "a/src/lib.rs loose.rs");
        assert_eq!(edition, Some(E2021), "{manifests:?}");
    }
}

#[test]
fn a_manifest_that_gives_no_supported_edition_asks_for_the_flag() {
    let two_editions = format!("{}\n[lib]\nedition = \"2021\"", package("2024"));
    for (manifest, cause) in [
        (&*package("2018"), "gives edition 2018"),
        ("[package]", "names no edition, which means 2015"),
        ("[package]\nedition = 2021", "not a string"),
        ("[package", "line 1"),
        (INHERITS, "is in no workspace"),
        (&two_editions, "an edition of its own"),
    ] {
        let folder = project(&[("a", manifest)]);
        for command in [
            "compile a/src/lib.rs",
            "check loose.rs a/src/lib.rs",
            "diff a/src/lib.rs loose.rs",
        ] {
            let run = folder.run(command);
            run.expect(2, cause);
            run.expect(2, "choose with --edition");
            folder
                .run(&format!("{command} --edition 2021"))
                .expect(0, "");
        }
        folder.write("a/pair.bils", "1 ||| 1");
        folder.run("check a/pair.bils").expect(0, "equivalent");
        folder.run("ast a/src/lib.rs").expect(0, "");
    }
}

#[test]
fn sides_of_different_editions_are_not_called_equivalent() {
    let folder = project(&[("a", &package("2021")), ("b", &package("2024"))]);
    for command in ["check", "diff"] {
        folder
            .run(&format!("{command} a/src/lib.rs b/src/lib.rs"))
            .expect(2, "left side is of edition 2021 and the right side of 2024");
    }
}

#[test]
fn the_flag_takes_only_the_supported_editions() {
    project(&[])
        .run("compile loose.rs --edition 2018")
        .expect(2, "2021, 2024");
}

#[test]
fn a_verdict_that_the_edition_would_change_asks_for_it() {
    // Edition 2021 keeps the guard until after the `else`, which then panics.
    let folder = Folder::pair(
        "fn f(c: u8) -> u8 {
            let c = std::cell::RefCell::new(c);
            if let 0 = *c.borrow() { } else { *c.borrow_mut() = 0; }
            c.into_inner()
        }",
        "fn f(_: u8) -> u8 { 0 }",
    );
    let check = |flag: &str| folder.run(&format!("check left.rs right.rs{flag}"));
    check("").expect(3, "Choose the edition");
    check(" --edition 2024").expect(0, "equivalent");
    check(" --edition 2021").expect(1, "left panics");
}
