//! Gives each name in `std.txt` a rival of the user's, which must lose whether or not the library has std's item.
//!
//! Each program is well typed only if the rival wins. So rustc must accept whichever of them we accept.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use front::Source;

fn index() -> BTreeMap<&'static str, Vec<&'static str>> {
    let lines = include_str!("../std.txt")
        .lines()
        .filter_map(|line| line.split_once('\t'));
    lines
        .map(|(key, entries)| (key, entries.split(' ').collect()))
        .collect()
}

fn is_accepted(text: &str) -> bool {
    Source::parse(text, None)
        .and_then(|source| source.program(None))
        .is_ok()
}

/// A type with this head that we accept, if there is one.
fn sample_type(head: &str) -> Option<String> {
    if head.starts_with('&')
        && let Some((reference, target)) = head.split_once(':')
    {
        return Some(format!("{reference} {}", sample_type(target)?));
    }
    let plain = match head {
        "signed" => "i32",
        "unsigned" | "_" => "u8",
        "slice" => "[u8]",
        "array" => "[u8; 2]",
        "tuple" => "(u8, u8)",
        "primitive::str" => "str",
        "ptr::ConstPointer" => "*const u8",
        "ptr::MutPointer" => "*mut u8",
        "never" => return None,
        _ if !head.contains("::") => head,
        _ => {
            let iterator = "<std::ops::Range<u8>>";
            let arguments = [
                if head.starts_with("iter::") {
                    iterator
                } else {
                    ""
                },
                "",
                "<u8>",
                "<u8, u8>",
                "<u8, 2>",
            ];
            let mut types = arguments
                .iter()
                .map(|arguments| format!("std::{head}{arguments}"));
            return types.find(|ty| is_accepted(&format!("fn f(_: &{ty}) {{}}")));
        }
    };
    Some(plain.into())
}

/// The receiver is just what std's method takes, and the rival takes a reference to that, so it is tried next.
fn against_method(prelude: &str, ty: &str, name: &str, receiver: &str) -> Option<String> {
    let receiver = match receiver {
        "self" if !ty.starts_with('[') && ty != "str" || ty.contains(';') => ty.into(),
        "&" | "&mut" => format!("{receiver} {ty}"),
        "other" => format!("Box<{ty}>"),
        _ => return None,
    };
    let lasting = receiver.replace('&', "&'static ");
    Some(
        format!(
            "fn f(x: {lasting}) -> Mine {{ x.{name}() }} {prelude} struct Mine; \
         trait Rival {{ fn {name}(&self) -> Mine {{ Mine }} }} impl<T> Rival for {} {{}}",
            if receiver.starts_with("&mut") {
                "&mut T"
            } else if receiver.starts_with('&') {
                "&T"
            } else {
                "T"
            },
        )
        .replace("impl<T> Rival for &", "impl<T: ?Sized> Rival for &"),
    )
}

fn against_associated(ty: &str, name: &str) -> String {
    format!(
        "fn f() -> Mine {{ <{ty}>::{name} }} struct Mine; \
         trait Rival {{ const {name}: Mine = Mine; }} impl<T: ?Sized> Rival for T {{}}"
    )
}

/// Holds the programs that we accept to rustc, in one build, and says how many we refuse.
fn hold_to_rustc(name: &str, programs: Vec<String>) -> usize {
    let (accepted, refused): (Vec<_>, Vec<_>) =
        programs.into_iter().partition(|text| is_accepted(text));
    let modules: Vec<_> = accepted
        .iter()
        .enumerate()
        .map(|(index, text)| format!("mod m{index} {{ {text} }}\n"))
        .collect();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let file = folder.join(format!("{name}.rs"));
    fs::write(&file, modules.concat()).expect("the file is written");
    let output = Command::new("rustc")
        .args([
            "--edition=2024",
            "--crate-type=lib",
            "--emit=metadata",
            "--error-format=short",
            "--out-dir",
        ])
        .args([folder, &file])
        .output()
        .expect("rustc runs");
    // A sample type may break the bounds of its own declaration, which says nothing of the lookup.
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    let is_fault = |line: &&str| {
        line.contains(": error") && !line.contains("E0277") && !line.contains("E0599")
    };
    let program = |line: &str| {
        &accepted[line
            .split(':')
            .nth(1)
            .expect("a line number")
            .parse::<usize>()
            .expect("a line number")
            - 1]
    };
    let faults: Vec<_> = errors
        .lines()
        .filter(is_fault)
        .map(|line| format!("{}\n{line}\n", program(line)))
        .collect();
    assert!(faults.is_empty(), "{}", faults.concat());
    refused.len()
}

#[test]
fn no_member_of_a_type_loses_to_a_users_trait() {
    let (mut types, mut programs) = (BTreeMap::new(), Vec::new());
    for (key, holders) in index() {
        let Some(name) = key.strip_prefix('.') else {
            continue;
        };
        for holder in holders
            .into_iter()
            .filter(|holder| !holder.starts_with('<'))
        {
            let (head, receiver) = holder.split_once('/').unwrap_or((holder, ""));
            let Some(ty) = types.entry(head).or_insert_with(|| sample_type(head)) else {
                continue;
            };
            programs.push(
                against_method("", ty, name, receiver)
                    .unwrap_or_else(|| against_associated(ty, name)),
            );
        }
    }
    assert!(hold_to_rustc("inherent", programs) > 1000);
}

#[test]
fn no_method_or_impl_of_a_trait_loses_to_a_users_trait() {
    let (index, mut types, mut programs) = (index(), BTreeMap::new(), Vec::new());
    for (key, heads) in index.iter().filter(|(key, _)| key.starts_with('<')) {
        let import = format!("use std::{} as _;", key.trim_matches(['<', '>']));
        let methods = index.iter().filter_map(|(name, holders)| {
            let receiver = holders
                .iter()
                .find_map(|it| it.strip_prefix(key)?.strip_prefix('/'))?;
            Some((name.strip_prefix('.')?, receiver))
        });
        // Every method meets a few types, and every type meets one method.
        for (position, (name, receiver)) in methods.enumerate() {
            let known = heads.iter().filter_map(|head| {
                let head = head.trim_end_matches('+');
                types
                    .entry(head)
                    .or_insert_with(|| sample_type(head))
                    .clone()
            });
            for ty in known.take(if position == 0 { usize::MAX } else { 3 }) {
                programs.extend(against_method(&import, &ty, name, receiver));
            }
        }
    }
    assert!(hold_to_rustc("traits", programs) > 1000);
}

#[test]
fn no_item_of_a_module_loses_to_a_name_further_out() {
    let mut programs = Vec::new();
    for (key, entries) in index() {
        let Some(module) = key
            .strip_suffix("::*")
            .filter(|it| !it.starts_with("prelude"))
        else {
            continue;
        };
        for entry in entries {
            let (kind, name) = entry.split('=').next().unwrap().split_once(':').unwrap();
            let (rival, usage) = match kind {
                "fn" | "const" => (format!("const {name}: Mine = Mine;"), name.to_owned()),
                "macro" => continue,
                _ => (
                    format!("type {name} = Mine;"),
                    format!("let x: {name} = Mine; x"),
                ),
            };
            programs.push(format!(
                "fn f() -> Mine {{ use std::{module}::*; {usage} }} struct Mine; {rival}"
            ));
        }
    }
    let count = programs.len();
    assert_eq!(hold_to_rustc("modules", programs), count);
}

#[test]
fn the_list_has_the_members_of_every_module_of_the_library() {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("library");
    let index = index();
    for entry in fs::read_dir(library).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        let is_stds = index["*"].contains(&&*format!("mod:{module}"));
        assert!(
            !is_stds || index["covered"].contains(&module),
            "write std.txt again, for `{module}`"
        );
    }
}
