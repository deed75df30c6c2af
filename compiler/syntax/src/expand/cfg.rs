//! Decides the conditions of `cfg`, for a build that is no test and is for 64-bit Linux on x86.

use super::Build;
use super::token::{Kind, Token, inside, split_at_commas, string_value, unwrapped};

/// The options that rustc sets for that target, each with its values.
const TARGET: [(&str, &[&str]); 11] = [
    ("panic", &["unwind"]),
    ("target_abi", &[""]),
    ("target_arch", &["x86_64"]),
    ("target_endian", &["little"]),
    ("target_env", &["gnu"]),
    ("target_family", &["unix"]),
    ("target_feature", &["fxsr", "sse", "sse2"]),
    ("target_has_atomic", &["8", "16", "32", "64", "ptr"]),
    ("target_os", &["linux"]),
    ("target_pointer_width", &["64"]),
    ("target_vendor", &["unknown"]),
];
/// Those that only tools set.
const TOOLS: [&str; 6] = ["clippy", "doc", "docsrs", "doctest", "miri", "rustfmt"];

/// None if the condition is not well formed, or if a build script decides it.
pub(super) fn holds(build: &Build, condition: &[Token]) -> Option<bool> {
    evaluate(condition, &|name, value| {
        if let Some((_, values)) = TARGET.iter().find(|(key, _)| *key == name) {
            return Some(value.is_some_and(|value| values.contains(&value)));
        }
        match (name, value) {
            ("feature", Some(value)) => Some(build.features.iter().any(|it| it == value)),
            ("debug_assertions", None) => Some(build.debug_assertions),
            ("unix", None) => Some(true),
            ("test" | "windows", None) => Some(false),
            _ => (!build.has_script || TOOLS.contains(&name)).then_some(false),
        }
    })
}

/// Whether it is decided in the same way in every build that is no test.
pub(super) fn is_fixed(condition: &[Token]) -> bool {
    let option =
        |name: &str, _: Option<&str>| (name == "test" || TOOLS.contains(&name)).then_some(false);
    evaluate(condition, &option).is_some()
}

type Options<'a> = &'a dyn Fn(&str, Option<&str>) -> Option<bool>;

fn evaluate(condition: &[Token], option: Options) -> Option<bool> {
    let (name, rest) = unwrapped(condition).split_first()?;
    if name.kind != Kind::Word {
        return None;
    }
    match rest {
        [] if name.is("true") || name.is("false") => Some(name.is("true")),
        [] => option(name.text.trim_start_matches("r#"), None),
        [equals, value @ ..] if equals.is("=") => option(&name.text, Some(&string_value(value)?)),
        [open, ..] if open.is("(") => {
            let parts = split_at_commas(inside(rest)).into_iter();
            let parts: Vec<_> = parts.map(|part| evaluate(part, option)).collect();
            let decisive = match (&*name.text, &parts[..]) {
                ("not", [only]) => return only.map(|value| !value),
                ("all", _) => false,
                ("any", _) => true,
                _ => return None,
            };
            if parts.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!parts.contains(&None)).then_some(!decisive)
            }
        }
        _ => None,
    }
}
