//! Small questions about tokens, and changes to the text that they were read from.

use std::ops::Range;

use proc_macro2::{Delimiter, TokenTree};

/// An identifier or a keyword, without any `r#`.
pub(super) fn word(token: &TokenTree) -> Option<String> {
    let TokenTree::Ident(ident) = token else {
        return None;
    };
    let text = ident.to_string();
    Some(text.strip_prefix("r#").unwrap_or(&text).to_owned())
}

pub(super) fn is_word(token: Option<&TokenTree>, wanted: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == wanted)
}

pub(super) fn is_punct(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == wanted)
}

/// Whether `::` starts at this index.
pub(super) fn is_separator(tokens: &[TokenTree], index: usize) -> bool {
    let starts = matches!(tokens.get(index), Some(TokenTree::Punct(punct))
        if punct.as_char() == ':' && punct.spacing() == proc_macro2::Spacing::Joint);
    starts && is_punct(tokens.get(index + 1), ':')
}

/// What a group with these brackets holds.
pub(super) fn inside(token: Option<&TokenTree>, delimiter: Delimiter) -> Option<Vec<TokenTree>> {
    match token? {
        TokenTree::Group(group) if group.delimiter() == delimiter => {
            Some(group.stream().into_iter().collect())
        }
        _ => None,
    }
}

/// The bytes from the first token to the last.
pub(super) fn range(tokens: &[TokenTree]) -> Range<usize> {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => first.span().byte_range().start..last.span().byte_range().end,
        _ => 0..0,
    }
}

/// The number of tokens in the attribute at the start, inner or outer.
pub(super) fn attribute_length(tokens: &[TokenTree]) -> Option<usize> {
    let length = 2 + usize::from(is_punct(tokens.get(1), '!'));
    let is_bracket = matches!(tokens.get(length - 1), Some(TokenTree::Group(group))
        if group.delimiter() == Delimiter::Bracket);
    (is_punct(tokens.first(), '#') && is_bracket).then_some(length)
}

pub(super) fn without_attributes(mut tokens: &[TokenTree]) -> &[TokenTree] {
    while let Some(length) = attribute_length(tokens) {
        tokens = &tokens[length..];
    }
    tokens
}

/// The first token that passes the test and stands in no `<..>`, among tokens that hold no expression.
pub(super) fn find_outside_angles(
    tokens: &[TokenTree],
    test: impl Fn(&TokenTree) -> bool,
) -> Option<usize> {
    let mut depth = 0usize;
    for (index, token) in tokens.iter().enumerate() {
        let ends_arrow = index > 0 && is_punct(tokens.get(index - 1), '-');
        if is_punct(Some(token), '>') && !ends_arrow {
            depth = depth.saturating_sub(1);
        }
        if depth == 0 && test(token) && !(ends_arrow && is_punct(Some(token), '>')) {
            return Some(index);
        }
        depth += usize::from(is_punct(Some(token), '<'));
    }
    None
}

/// The parts of a list, each without its attributes.
pub(super) fn split_at_commas(mut tokens: &[TokenTree]) -> Vec<&[TokenTree]> {
    let mut parts = Vec::new();
    while !tokens.is_empty() {
        let comma = find_outside_angles(tokens, |token| is_punct(Some(token), ','));
        parts.push(without_attributes(&tokens[..comma.unwrap_or(tokens.len())]));
        tokens = comma.map_or(&[], |comma| &tokens[comma + 1..]);
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// Replacements in a text, which leave every other token on its line.
#[derive(Default)]
pub(super) struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    /// An edit that lies within an earlier one is left out.
    pub fn apply(self, text: &str) -> String {
        let mut edits = std::collections::BTreeMap::new();
        for (number, (range, new)) in self.0.into_iter().enumerate() {
            edits.insert((range.start, range.end, number), new);
        }
        let (mut result, mut copied) = (String::new(), 0);
        for ((start, end, _), new) in edits {
            if start < copied {
                continue;
            }
            result += &text[copied..start];
            result += &new.replace('\n', " ");
            result.extend(text[start..end].matches('\n'));
            copied = end;
        }
        result + &text[copied..]
    }
}
