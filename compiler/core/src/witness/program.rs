//! The Rust file that reproduces a witness: each side in a module, with a driver at its end.

use api::{Ints, Language, Side};

use super::Context;
use super::driver::driver;
use super::story::Story;

const HARNESS: &str = include_str!("harness.rs.in");

/// There is none unless both sides are Rust.
pub(super) fn program(context: &Context, stories: &[Story; 2]) -> Option<String> {
    let sources = context.sources;
    if Side::BOTH.iter().any(|&side| sources[side].language != Language::Rust) {
        return None;
    }
    let flags = if sources.ints == Ints::Wrapping { " -C debug-assertions=off" } else { "" };
    let mut text = format!(
        "// Prints what each side does on the witness.\n\
         // rustc --edition {}{flags} witness.rs && ./witness\n\
         #![allow(warnings, arithmetic_overflow, unconditional_panic)]\n",
        edition([&sources.left.text, &sources.right.text]),
    );
    let mut harness = HARNESS.to_owned();
    for (side, story) in Side::BOTH.into_iter().zip(stories) {
        let name = side.name();
        text += &format!("\nmod {name} {{\n");
        let offset = text.lines().count().to_string();
        harness = harness.replace(&format!("{}_OFFSET", name.to_uppercase()), &offset);
        text += &module_body(&sources[side].text, name);
        text += "\npub fn act_out_witness() {\n";
        for line in driver(context, side, story)?.join("\n").lines() {
            text += &format!("    {line}\n");
        }
        text += "}\n}\n";
    }
    Some(format!("{text}\n{harness}"))
}

/// The latest edition, unless a side has an `extern` block that only earlier ones accept.
pub fn edition<const N: usize>(texts: [&str; N]) -> &'static str {
    let is_bare = |line: &str| line.trim_start().starts_with("extern") && !line.contains("fn ");
    if texts.iter().any(|text| text.lines().any(is_bare)) { "2021" } else { "2024" }
}

/// A file's text as the inside of a module at the crate's root, line for line.
pub fn module_body(text: &str, module: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    let is_script = text.starts_with("#!") && !text[2..].trim_start().starts_with('[');
    let text = if is_script { format!("// {text}") } else { text.to_owned() };
    let mut body = String::new();
    let mut copied = 0;
    for end in crate_roots(text.parse().unwrap_or_default()) {
        body += &format!("{}::{module}", &text[copied..end]);
        copied = end;
    }
    format!("{body}{}\n", text[copied..].trim_end())
}

/// Where each `crate` that starts a path ends.
fn crate_roots(tokens: proc_macro2::TokenStream) -> Vec<usize> {
    use proc_macro2::TokenTree::{Group, Ident, Punct};
    let (mut ends, mut tokens) = (Vec::new(), tokens.into_iter().peekable());
    while let Some(token) = tokens.next() {
        match (token, tokens.peek()) {
            (Group(group), _) => ends.extend(crate_roots(group.stream())),
            (Ident(word), Some(Punct(next))) if word == "crate" && next.as_char() == ':' => {
                ends.push(word.span().byte_range().end);
            }
            _ => {}
        }
    }
    ends
}
