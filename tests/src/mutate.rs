//! Mutants: a program with one token changed.

use std::ops::Range;

use proc_macro2::{Spacing, TokenStream, TokenTree};

/// Each token may become the next in its row.
const KIN: [&[&str]; 19] = [
    &["+", "-", "*"],
    &["/", "%"],
    &["+=", "-="],
    &["^=", "|=", "&="],
    &["<", "<="],
    &[">", ">="],
    &["==", "!="],
    &["&&", "||"],
    &["^", "|", "&"],
    &["<<", ">>"],
    &["..", "..="],
    &["true", "false"],
    &["min", "max"],
    &["MIN", "MAX"],
    &["any", "all"],
    &["take", "skip"],
    &["break", "continue"],
    &["wrapping_add", "saturating_add", "wrapping_sub"],
    &["checked_add", "checked_sub"],
];

/// Every mutant, with a name that says what changed. Many do not compile.
pub fn mutants(text: &str) -> Vec<(String, String)> {
    let mut ranges = Vec::new();
    tokens(text.parse().unwrap_or_default(), &mut ranges);
    let mutant = |range: Range<usize>| {
        let (old, place) = (
            &text[range.clone()],
            api::Place::new(text, range.start as u32, range.end as u32),
        );
        let new = replacement(old)?;
        let name = format!("`{old}` to `{new}` at {}:{}", place.line, place.column);
        Some((
            name,
            format!("{}{new}{}", &text[..range.start], &text[range.end..]),
        ))
    };
    ranges.into_iter().filter_map(mutant).collect()
}

fn replacement(token: &str) -> Option<String> {
    let (digits, suffix) = token.split_at(
        token
            .find(|it: char| !it.is_ascii_digit())
            .unwrap_or(token.len()),
    );
    if let Ok(number) = digits.parse::<u64>()
        && !suffix.starts_with(['x', 'b', 'o'])
    {
        return Some(format!("{}{suffix}", number ^ 1));
    }
    KIN.iter().find_map(|row| {
        Some(row[(row.iter().position(|it| *it == token)? + 1) % row.len()].to_owned())
    })
}

/// The place of each token, with the characters of an operator joined.
fn tokens(stream: TokenStream, ranges: &mut Vec<Range<usize>>) {
    let mut operator_start = None;
    for token in stream {
        let range = token.span().byte_range();
        match token {
            TokenTree::Group(group) => tokens(group.stream(), ranges),
            TokenTree::Punct(sign) if sign.spacing() == Spacing::Joint => {
                operator_start.get_or_insert(range.start);
            }
            _ => ranges.push(operator_start.take().unwrap_or(range.start)..range.end),
        }
    }
}
