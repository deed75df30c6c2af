//! The Rust file that reproduces a witness: each side in a module, with a driver at its end.

use api::{Ints, Language, Side};

use super::Context;
use super::driver::driver;
use super::story::Story;

const HARNESS: &str = include_str!("harness.rs.in");

/// There is none unless both sides are Rust.
pub(super) fn program(context: &Context, stories: &[Story; 2]) -> Option<String> {
    let sources = context.sources;
    if Side::BOTH
        .iter()
        .any(|&side| sources[side].language != Language::Rust)
    {
        return None;
    }
    let flags = if sources.ints == Ints::Wrapping {
        " -C debug-assertions=off"
    } else {
        ""
    };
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
    let mut spots = texts
        .iter()
        .flat_map(|text| spots(without_preamble(text).parse().unwrap_or_default(), false));
    if spots.any(|(_, spot)| matches!(spot, Spot::BareBlock)) {
        "2021"
    } else {
        "2024"
    }
}

/// A file's text as the inside of a module at the crate's root, line for line.
pub fn module_body(text: &str, module: &str) -> String {
    let text = without_preamble(text);
    let (mut body, mut copied) = (String::new(), 0);
    for (offset, spot) in spots(text.parse().unwrap_or_default(), false) {
        body += &text[copied..offset];
        body += &match spot {
            Spot::CrateRoot => format!("::{module}"),
            Spot::Foreign(name) => {
                format!("#[cfg_attr(not(linked), link_name = \"{module}_{name}\")] ")
            }
            Spot::LinkStart => "cfg_attr(linked, ".to_owned(),
            Spot::LinkEnd => ")".to_owned(),
            Spot::BareBlock => String::new(),
        };
        copied = offset;
    }
    format!("{body}{}\n", text[copied..].trim_end())
}

/// The functions of a file's `extern` blocks.
pub(super) fn foreign_names(text: &str) -> Vec<String> {
    let mut names = Vec::new();
    for (_, spot) in spots(without_preamble(text).parse().unwrap_or_default(), false) {
        if let Spot::Foreign(name) = spot
            && !names.contains(&name)
        {
            names.push(name);
        }
    }
    names
}

fn without_preamble(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    let is_script = text.starts_with("#!") && !text[2..].trim_start().starts_with('[');
    if is_script {
        format!("// {text}")
    } else {
        text.to_owned()
    }
}

/// A place where the text must be added to.
enum Spot {
    /// After a `crate` that starts a path.
    CrateRoot,
    /// Before a foreign function, which is a stub unless the build has `--cfg linked`.
    Foreign(String),
    /// Around `link(..)` in an attribute.
    LinkStart,
    LinkEnd,
    /// An `extern` block that is not marked `unsafe`.
    BareBlock,
}

fn spots(tokens: proc_macro2::TokenStream, is_foreign: bool) -> Vec<(usize, Spot)> {
    use proc_macro2::TokenTree::{Group, Ident, Literal, Punct};
    let (tokens, mut found): (Vec<_>, _) = (tokens.into_iter().collect(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        let (before, range) = (&tokens[..index], token.span().byte_range());
        if is_foreign
            && before
                .last()
                .is_none_or(|last| matches!(last, Punct(end) if end.as_char() == ';'))
        {
            let item = tokens[index..]
                .iter()
                .map(ToString::to_string)
                .take_while(|word| word != ";");
            found.extend(
                item.skip_while(|word| word != "fn")
                    .nth(1)
                    .map(|name| (range.start, Spot::Foreign(name))),
            );
        }
        match (before, token, tokens.get(index + 1)) {
            ([.., Punct(hash)], Group(group), _)
                if hash.as_char() == '#' && group.stream().to_string().starts_with("link (") =>
            {
                found.extend([
                    (range.start + 1, Spot::LinkStart),
                    (range.end - 1, Spot::LinkEnd),
                ]);
            }
            (
                [earlier @ .., Ident(word)] | [earlier @ .., Ident(word), Literal(_)],
                Group(group),
                _,
            ) if word == "extern" => {
                let is_marked = matches!(earlier.last(), Some(Ident(word)) if word == "unsafe");
                found.extend((!is_marked).then_some((range.start, Spot::BareBlock)));
                found.extend(spots(group.stream(), true));
            }
            (_, Group(group), _) => found.extend(spots(group.stream(), false)),
            (_, Ident(word), Some(Punct(next))) if word == "crate" && next.as_char() == ':' => {
                found.push((range.end, Spot::CrateRoot));
            }
            _ => {}
        }
    }
    found
}
