//! `diff --git`.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::edition::package;
use crate::{Folder, Run, run};

const OLD: &str = "fn small(x: u8) -> bool { x < 9 }";
const BROKEN: &str = "fn small(x: u8) -> bool { x <= 9 }";
const RESPELLED: &str = "fn small(x: u8) -> bool { x <= 8 }";

/// The tests may themselves run in a hook, or for a user with settings of their own.
pub fn git(folder: &Folder, arguments: &str) -> Run {
    let mut git = Command::new("git");
    git.env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap())
        .current_dir(folder.0.path())
        .args(["-c", "user.name=test", "-c", "user.email=test@example.org"]);
    run(git.args(arguments.split(' ')))
}

/// Has the repository `main`. The file at its top is what a path taken from the wrong folder would find.
fn repository() -> Folder {
    let folder = Folder::with(&[
        ("main/Cargo.toml", &*package("2021")),
        ("main/lib.rs", BROKEN),
        ("main/src/lib.rs", OLD),
    ]);
    for arguments in ["init -q", "add .", "commit -qm old"] {
        git(&folder, &format!("-C main {arguments}")).expect(0, "");
    }
    folder
}

#[test]
fn the_old_version_comes_from_the_revision() {
    let folder = repository();
    folder.write("main/src/lib.rs", BROKEN);
    folder.write("main/src/new.rs", OLD);
    for (arguments, code, words) in [
        ("HEAD main/src/lib.rs", 1, "small: inequivalent"),
        ("absent main/src/lib.rs", 2, "`absent` is not a revision"),
        ("HEAD main/src/new.rs", 2, "HEAD has no main/src/new.rs"),
        (
            "HEAD main/src/absent.rs",
            2,
            "cannot read main/src/absent.rs",
        ),
    ] {
        folder
            .run(&format!("diff --git {arguments}"))
            .expect(code, words);
    }
}

#[test]
fn an_empty_revision_is_refused() {
    let folder = repository();
    folder.write("main/src/lib.rs", BROKEN);
    git(&folder, "-C main add .").expect(0, "");
    for revision in ["", " "] {
        run(folder.command("diff main/src/lib.rs --git").arg(revision)).expect(2, "it is empty");
    }
}

#[test]
fn a_hook_stops_a_bad_commit_in_any_worktree() {
    for (worktree, folder_change, file) in [
        ("main", "", "src/lib.rs"),
        ("linked", "", "src/lib.rs"),
        ("linked", "cd src", "lib.rs"),
    ] {
        let folder = repository();
        git(&folder, "-C main worktree add -q ../linked").expect(0, "");
        let (hook, program) = (
            "main/.git/hooks/pre-commit",
            env!("CARGO_BIN_EXE_rust2bils"),
        );
        folder.write(
            hook,
            format!("#!/bin/sh\n{folder_change}\n'{program}' diff --git HEAD {file}\n"),
        );
        std::fs::set_permissions(folder.0.path().join(hook), PermissionsExt::from_mode(0o755))
            .unwrap();
        for (text, code, words) in [
            (BROKEN, 1, "small: inequivalent"),
            (RESPELLED, 0, "small: equivalent"),
        ] {
            folder.write(&format!("{worktree}/src/lib.rs"), text);
            git(&folder, &format!("-C {worktree} commit -qam new")).expect(code, words);
        }
    }
}

#[test]
fn a_repository_outside_its_work_tree_is_found_by_the_environment() {
    let folder = repository();
    let path = folder.0.path();
    std::fs::rename(path.join("main/.git"), path.join("store")).unwrap();
    folder.write("main/src/lib.rs", BROKEN);
    let diff = || folder.command("diff --git HEAD main/src/lib.rs");
    run(diff().envs([("GIT_DIR", "store"), ("GIT_WORK_TREE", "main")])).expect(1, "inequivalent");
    run(diff().env_remove("GIT_DIR")).expect(2, "git: ");
}

#[test]
fn the_old_version_has_the_edition_of_its_own_manifest() {
    let folder = repository();
    folder.write("main/Cargo.toml", package("2024"));
    let command = "diff --git HEAD main/src/lib.rs";
    folder
        .run(command)
        .expect(2, "left side is of edition 2021 and the right side of 2024");
    folder
        .run(&format!("{command} --edition 2024"))
        .expect(0, "");
}
