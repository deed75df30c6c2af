//! Text to tokens.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// Byte offsets in the text as given.
    pub span: Range<usize>,
    pub message: String,
}

/// The words that cannot be names.
pub const KEYWORDS: [&str; 26] = [
    "as", "begin", "bool", "else", "end", "false", "fst", "fun", "if", "in", "int", "let", "list",
    "match", "mod", "not", "rec", "ref", "snd", "then", "true", "unit", "with", "_bot_", "_print_",
    "_sync_",
];

/// Longer ones come first, so that the first match is the longest.
const SYMBOLS: [&str; 38] = [
    "_print_", "_sync_", "_bot_", "|||", "|<|", "|>|", "==>", "==", "=>", "::", ":=", "<>", "<=",
    ">=", "&&", "||", "->", "[]", "_", "(", ")", "{", "}", "[", "]", "=", "!", ";", ",", "<", ">",
    "+", "-", "*", "/", "|", "%", "&",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Name(&'a str),
    Number(&'a str),
    /// A keyword or punctuation.
    Fixed(&'a str),
    End,
}

pub(crate) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, ParseError> {
    let mut tokens = Vec::new();
    let mut rest = text.strip_prefix('\u{feff}').unwrap_or(text);
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\r', '\n']);
        let start = text.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            tokens.push((Token::End, start..start));
            return Ok(tokens);
        };
        let prefix =
            |keep: fn(char) -> bool| &rest[..rest.find(|c| !keep(c)).unwrap_or(rest.len())];
        let error = |length, message| ParseError {
            span: start..start + length,
            message,
        };
        let (token, length) = if first == '#' {
            (None, prefix(|c| c != '\n').len())
        } else if let Some(comment) = rest.strip_prefix("(*") {
            let end = comment
                .find("*)")
                .ok_or_else(|| error(2, "this comment is never closed".into()))?;
            (None, end + 4)
        } else if first.is_ascii_digit() {
            let digits = prefix(|c| c.is_ascii_digit());
            (Some(Token::Number(digits)), digits.len())
        } else if first.is_ascii_alphabetic() {
            let word = prefix(|c| c.is_ascii_alphanumeric() || c == '_' || c == '\'');
            (
                Some(if KEYWORDS.contains(&word) {
                    Token::Fixed(word)
                } else {
                    Token::Name(word)
                }),
                word.len(),
            )
        } else if rest.starts_with("!=") {
            return Err(error(2, "bils writes `<>` for `!=`".into()));
        } else {
            let mut candidates = SYMBOLS
                .iter()
                .copied()
                .filter(|symbol| char::from(symbol.as_bytes()[0]) == first);
            match candidates.find(|symbol| rest.starts_with(symbol)) {
                Some("%") => return Err(error(1, "bils writes `mod` for `%`".into())),
                Some("&") => return Err(error(1, "bils has no bit operators".into())),
                Some("==") => (Some(Token::Fixed("=")), 2),
                Some("=>") => (Some(Token::Fixed("==>")), 2),
                Some(symbol) => (Some(Token::Fixed(symbol)), symbol.len()),
                None => {
                    return Err(error(
                        first.len_utf8(),
                        format!("unexpected character {first:?}"),
                    ));
                }
            }
        };
        tokens.extend(token.map(|token| (token, start..start + length)));
        rest = &rest[length..];
    }
}
