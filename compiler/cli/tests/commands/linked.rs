//! `check --link`.

use std::process::Command;

use crate::Folder;

#[test]
fn a_difference_that_libc_does_not_make_is_said_not_to_show() {
    let side = |body: &str| {
        format!(
            "unsafe extern \"C\" {{ safe fn abs(x: i32) -> i32; }}\nfn f(x: i16) -> i32 {{ {body} }}"
        )
    };
    let folder = Folder::pair(&side("abs(x as i32)"), &side("(x as i32).abs()"));
    folder
        .run("check left.rs right.rs --link c")
        .expect(1, "With c the difference does not show");
    folder
        .run("check left.rs right.rs --link no-such-library")
        .expect(2, "cannot link the witness");
}

#[test]
fn a_difference_shows_with_a_library_that_writes() {
    let side = |body: &str| {
        format!(
            "#[link(name = \"c\")] extern \"C\" {{ fn bump(level: *mut i32); }}\n\
             fn f(mut x: i32) -> i32 {{ let old = x; unsafe {{ bump(&mut x) }}; {body} }}"
        )
    };
    let folder = Folder::pair(&side("x"), &side("old"));
    folder.write("bump.c", "void bump(int *level) { *level ^= 4; }");
    let build = ["-shared", "-fPIC", "-o", "libbump.so", "bump.c"];
    assert!(
        Command::new("cc")
            .args(build)
            .current_dir(folder.0.path())
            .status()
            .unwrap()
            .success()
    );
    folder
        .run("check left.rs right.rs --link libbump.so")
        .expect(1, "the difference shows: left returns");
}
