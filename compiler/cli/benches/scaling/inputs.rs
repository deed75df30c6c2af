//! Inputs of any size. The two sides of each are equivalent.

/// Paths, with their texts.
pub type Files = Vec<(String, String)>;

const FUNCTIONS_PER_MODULE: usize = 20;

fn pair(side: impl Fn(bool) -> String) -> Files {
    vec![
        ("left.rs".into(), side(false)),
        ("right.rs".into(), side(true)),
    ]
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|n| line(n) + "\n").collect()
}

/// What is done with a `u32` called `x`.
fn body(n: usize, is_edited: bool) -> String {
    if is_edited {
        format!("let y = max({n}, x); if y <= {n} + 5 {{ y >> 1 }} else {{ y - {n} }}")
    } else {
        format!("let y = max(x, {n}); if y > {n} + 5 {{ y - {n} }} else {{ y / 2 }}")
    }
}

pub fn helpers(count: usize) -> Files {
    pair(|is_right| {
        let calls = lines(count, |n| format!("x = f{n}(x);"));
        let helpers = lines(count, |n| {
            format!(
                "fn f{n}(x: u32) -> u32 {{ {} }}",
                body(n, is_right && n == count / 2)
            )
        });
        format!("use std::cmp::max;\npub fn all(mut x: u32) -> u32 {{\n{calls} x }}\n{helpers}")
    })
}

pub fn statements(count: usize) -> Files {
    pair(|is_right| {
        let steps = lines(count, |n| {
            format!(
                "let x = if x % 7 == {} {{ x ^ {n} }} else {{ x.wrapping_add(y) }};",
                n % 7
            )
        });
        let last = if is_right { "x >> 1" } else { "x / 2" };
        format!("pub fn f(x: u32, y: u32) -> u32 {{\n{steps}{last} }}")
    })
}

pub fn arms(count: usize) -> Files {
    pair(|is_right| {
        let arm = |n: usize| format!("{n} => y ^ {},", n * n);
        let arms = lines(count, |n| arm(if is_right { count - 1 - n } else { n }));
        format!("pub fn f(x: u32, y: u32) -> u32 {{ match x {{\n{arms} _ => 0 }} }}")
    })
}

pub fn methods(count: usize) -> Files {
    pair(|is_right| {
        let methods = lines(count, |n| {
            format!(
                "pub fn m{n}(&mut self, x: u32) -> u32 {{ self.0 ^= x; let x = self.0; {} }}",
                body(n, is_right && n == 0)
            )
        });
        format!(
            "use std::cmp::max;\npub struct S(u32);\nimpl S {{\npub fn new() -> S {{ S(0) }}\n{methods}}}"
        )
    })
}

fn a_type(n: usize, is_edited: bool) -> String {
    format!(
        "#[derive(Clone, PartialEq)] pub struct S{n} {{ pub x: u32 }}
        impl From<u32> for S{n} {{ fn from(x: u32) -> S{n} {{ S{n} {{ x }} }} }}
        impl S{n} {{ pub fn get(&self) -> u32 {{ let x = self.x; {} }} }}",
        body(n, is_edited)
    )
}

pub fn types(count: usize) -> Files {
    let calls = lines(count, |n| format!("x = S{n}::from(x).clone().get();"));
    let types = lines(count, |n| a_type(n, false));
    pair(|_| format!("use std::cmp::max;\npub fn all(mut x: u32) -> u32 {{\n{calls} x }}\n{types}"))
}

pub fn macro_calls(count: usize) -> Files {
    let rules = "macro_rules! step { ($x:ident, $($n:expr),*) => { $( let t = $x ^ $n; $x = t.rotate_left(1); )* }; }";
    let calls = lines(count, |n| format!("step!(x, {n}, 3);"));
    pair(|_| format!("{rules}\npub fn f(mut x: u32) -> u32 {{\n{calls} x }}"))
}

/// Two versions of a crate. `item` is told its number, and whether the version is the new one.
fn crates(count: usize, new_import: &str, item: impl Fn(usize, bool) -> String) -> Files {
    let (mut files, modules) = (Files::new(), count / FUNCTIONS_PER_MODULE);
    for (version, import, is_new) in [("old", "max", false), ("new", new_import, true)] {
        let manifest = "[package]\nname = \"it\"\nedition = \"2024\"\n";
        files.push((format!("{version}/Cargo.toml"), manifest.into()));
        files.push((
            format!("{version}/src/lib.rs"),
            lines(modules, |m| format!("pub mod m{m};")),
        ));
        for m in 0..modules {
            let items = lines(FUNCTIONS_PER_MODULE, |n| {
                item(m * FUNCTIONS_PER_MODULE + n, is_new)
            });
            files.push((
                format!("{version}/src/m{m}.rs"),
                format!("use std::cmp::{import};\n{items}"),
            ));
        }
    }
    files
}

/// Three of each four call the one before.
fn function(n: usize, is_edited: bool) -> String {
    let call = match n % 4 {
        0 => String::new(),
        _ => format!("let x = f{}(x);", n - 1),
    };
    format!(
        "pub fn f{n}(x: u32) -> u32 {{ {call} {} }}",
        body(n, is_edited)
    )
}

fn is_one_of_ten(n: usize, count: usize) -> bool {
    n % (count / 10) == 1
}

pub fn few_edits(count: usize) -> Files {
    crates(count, "max", |n, is_new| {
        function(n, is_new && is_one_of_ten(n, count))
    })
}

pub fn all_edited(count: usize) -> Files {
    crates(count, "max", function)
}

pub fn changed_import(count: usize) -> Files {
    crates(count, "*", |n, _| function(n, false))
}

pub fn edited_types(count: usize) -> Files {
    crates(count, "max", |n, is_new| {
        a_type(n, is_new && is_one_of_ten(n, count))
    })
}

pub fn lesson(steps: usize) -> Files {
    let step = |n| {
        let [left, right] =
            [false, true].map(|it| format!("fn f(x: u32) -> u32 {{ {} }}", body(n, it)));
        format!("[[step]]\nname = \"s{n}\"\nleft = \"{left}\"\nright = \"{right}\"")
    };
    vec![("lesson.toml".into(), lines(steps, step))]
}
