//! The little markup that a note or a lesson may hold: code between backticks, and links to the web.
//!
//! All else is text, a link with any scheme but `http` or `https` included.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    Code(&'a str),
    /// Written `[words](address)`, or as the bare address.
    Link {
        words: &'a str,
        address: &'a str,
    },
}

pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    // A fence or a stray backtick would turn the rest inside out.
    let has_code = !text.contains("``") && text.matches('`').count().is_multiple_of(2);
    let mut pieces = Vec::new();
    let (mut plain_from, mut position) = (0, 0);
    while let Some(first) = text[position..].chars().next() {
        let rest = &text[position..];
        let found = match first {
            '`' if has_code => code(rest),
            '[' => named_link(rest),
            'h' if !text[..position].ends_with(char::is_alphanumeric) => bare_link(rest),
            _ => None,
        };
        let Some((piece, length)) = found else {
            position += first.len_utf8();
            continue;
        };
        pieces.extend([Piece::Text(&text[plain_from..position]), piece]);
        position += length;
        plain_from = position;
    }
    pieces.push(Piece::Text(&text[plain_from..]));
    pieces.retain(|piece| *piece != Piece::Text(""));
    pieces
}

// Each of these gives the piece that the text starts with, and its length there.

fn code(text: &str) -> Option<(Piece<'_>, usize)> {
    let (code, _) = text[1..].split_once('`')?;
    Some((Piece::Code(code), code.len() + 2))
}

fn named_link(text: &str) -> Option<(Piece<'_>, usize)> {
    let end = 1 + text[1..].find(['[', ']', '\n'])?;
    let (words, rest) = (&text[1..end], text[end..].strip_prefix("](")?);
    let address = address(rest)?;
    if words.trim().is_empty() || !rest[address.len()..].starts_with(')') {
        return None;
    }
    Some((Piece::Link { words, address }, end + address.len() + 3))
}

fn bare_link(text: &str) -> Option<(Piece<'_>, usize)> {
    let address = address(text)?.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'']);
    let words = address;
    Some((Piece::Link { words, address }, address.len()))
}

/// The web address that the text starts with. It ends before a bracket that it did not open.
fn address(text: &str) -> Option<&str> {
    let host = text
        .strip_prefix("https://")
        .or(text.strip_prefix("http://"))?;
    if !host.starts_with(char::is_alphanumeric) {
        return None;
    }
    let mut depth = 0;
    for (position, character) in text.char_indices() {
        match character {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ')' | '<' | '>' | '"' | '`' | '\\' => return Some(&text[..position]),
            _ if character.is_whitespace() || character.is_control() => {
                return Some(&text[..position]);
            }
            _ => {}
        }
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::Piece::{Code, Link, Text};
    use super::*;

    #[test]
    fn code_and_links_are_found() {
        let (named, bare) = ("https://example.org/a_(b)", "http://example.org/é?x=1");
        assert_eq!(
            pieces(&format!("`v[0](x)`: [a b]({named}) (or {bare}).")),
            [
                Code("v[0](x)"),
                Text(": "),
                Link {
                    words: "a b",
                    address: named
                },
                Text(" (or "),
                Link {
                    words: bare,
                    address: bare
                },
                Text(")."),
            ]
        );
    }

    #[test]
    fn all_else_is_text() {
        for text in [
            "[a](javascript:alert(1))",
            "[a](data:text/html,x)",
            "[a](//example.org)",
            "[a](#draft=1)",
            "[a](https://)",
            "xhttps://example.org",
            "<b>one ` tick</b>",
            "``` fence `",
        ] {
            assert_eq!(pieces(text), [Text(text)]);
        }
    }
}
