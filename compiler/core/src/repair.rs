//! Recognises text that was pasted with too much or too little around it, and gives the edit that mends it.

mod clutter;
mod fragment;

use api::{Diagnostic, Language, Place, Repair, Side, Sources, Span};
use syn::spanned::Spanned;

use crate::subject::span_of;

/// Why a text is not a file of Rust.
struct Finding {
    place: Span,
    message: &'static str,
    label: String,
    repaired: String,
}

impl Finding {
    fn into_diagnostic(self, side: Side, text: &str) -> Diagnostic {
        let mut help = self.label.clone();
        help[..1].make_ascii_lowercase();
        let place = Place::new(text, self.place.start, self.place.end);
        Diagnostic {
            help: Some(help),
            repair: Some(Repair {
                label: self.label,
                span: span_of(0..text.len()),
                text: self.repaired,
            }),
            ..Diagnostic::new(side, place, self.message)
        }
    }
}

/// The spans in it hold until the front end next reads a text.
fn parse_file(text: &str) -> Option<syn::File> {
    let text = front::without_preamble(text);
    front::passes_guards(&text).then(|| syn::parse_str(&text).ok())?
}

/// What the other side can tell of the function that a fragment belongs in.
fn model(sources: &Sources, side: Side) -> &str {
    let other = &sources[side.other()];
    if other.language == Language::Rust {
        &other.text
    } else {
        ""
    }
}

/// A syntax error in a side's own text, or else its cause.
pub fn explain(sources: &Sources, side: Side, error: Diagnostic) -> Diagnostic {
    let text = &sources[side].text;
    if error
        .file
        .as_ref()
        .is_some_and(|file| sources[side].file(file) != Some(text))
        || parse_file(text).is_some()
    {
        return error;
    }
    let at = error.place.start as usize;
    let finding = clutter::fence(text, at)
        .or_else(|| clutter::line_numbers(text))
        .or_else(|| clutter::diff_marks(text, at, side))
        .or_else(|| fragment::bare_body(text, model(sources, side)));
    finding.map_or(error, |finding| finding.into_diagnostic(side, text))
}

/// The error for a function that takes `self` and stands in no `impl`.
pub fn bare_method(sources: &Sources, side: Side) -> Option<Diagnostic> {
    let text = &sources[side].text;
    Some(fragment::bare_method(text, model(sources, side))?.into_diagnostic(side, text))
}

/// Imports a path into the module around an offset, before its first item.
pub fn import(text: &str, offset: usize, path: &str) -> Option<Repair> {
    let file = parse_file(text)?;
    let mut items = &file.items;
    while let Some(syn::Item::Mod(module)) = items
        .iter()
        .find(|it| it.span().byte_range().contains(&offset))
    {
        items = &module.content.as_ref()?.1;
    }
    let first = items.first()?;
    let start = first.span().byte_range().start;
    let line = text[..start].rsplit('\n').next().unwrap_or_default();
    let separator = match first {
        _ if !line.trim().is_empty() => " ".to_owned(),
        syn::Item::Use(_) => format!("\n{line}"),
        _ => format!("\n\n{line}"),
    };
    Some(Repair {
        label: format!("Add `use {path};`"),
        span: span_of(start..start),
        text: format!("use {path};{separator}"),
    })
}
