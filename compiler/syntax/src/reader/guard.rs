//! Looks at the text and its tokens before syn does, since syn recurses as deep as its input nests.

use proc_macro2::{Delimiter, LexError, TokenStream, TokenTree};

use super::Reader;
use crate::limits::{CHAIN_LENGTH, NESTING, SOURCE_BYTES};
use crate::{Diagnostic, Span};

pub(super) fn check_size(text: &str) -> Result<(), Diagnostic> {
    if text.len() > SOURCE_BYTES {
        let message = format!(
            "the source is larger than the limit of {} MiB",
            SOURCE_BYTES >> 20
        );
        return Err(Diagnostic::new(Span::default(), message));
    }
    Ok(())
}

impl Reader {
    pub(super) fn check_depth(&self, tokens: TokenStream) -> Result<(), Diagnostic> {
        self.check_group(tokens, 0, 0)
    }

    /// `outer` counts the operators that are still open around this group.
    fn check_group(
        &self,
        tokens: TokenStream,
        depth: usize,
        outer: usize,
    ) -> Result<(), Diagnostic> {
        let mut chain = 0;
        // A comma ends a chain, but for those that closures' bars and angle brackets hold open.
        let mut held = 0_usize;
        // syn takes much more stack for a level of `Name<` than for an operator.
        let (mut angles, mut after_type_name) = (0_usize, false);
        // So does each stage for a level of `!!x`, which is a bracket in all but looks.
        let mut signs = 0_usize;
        let mut after_hash = false;
        let mut after_braces = false;

        for token in tokens {
            let span = token.span();
            let was_after_hash = std::mem::take(&mut after_hash);
            let was_after_braces = std::mem::take(&mut after_braces);
            match &token {
                TokenTree::Punct(punct) if punct.as_char() == '<' => {
                    angles += usize::from(after_type_name)
                }
                TokenTree::Punct(punct) if punct.as_char() == '>' => {
                    angles = angles.saturating_sub(1)
                }
                TokenTree::Punct(punct) if punct.as_char() == ';' => angles = 0,
                _ => {}
            }
            if angles > NESTING {
                let message = format!("angle brackets nest deeper than the limit of {NESTING}");
                return Err(Diagnostic::new(self.span(span), message));
            }
            // The first two may be a binary operator, such as `&&`.
            let depth = depth + signs.saturating_sub(2);
            if depth > NESTING {
                let message = format!("prefix operators nest deeper than the limit of {NESTING}");
                return Err(Diagnostic::new(self.span(span), message));
            }
            signs = match &token {
                TokenTree::Punct(punct) if "!-*&".contains(punct.as_char()) => signs + 1,
                TokenTree::Ident(ident) if signs > 0 && ident == "mut" => signs,
                _ => 0,
            };
            after_type_name =
                matches!(&token, TokenTree::Ident(name) if is_type_name(&name.to_string()));

            match token {
                TokenTree::Punct(punct) => match punct.as_char() {
                    ';' => (chain, held) = (0, 0),
                    ',' => chain = held,
                    '#' => after_hash = true,
                    '!' if was_after_hash => after_hash = true,
                    ':' | '\'' => {}
                    '>' => (chain, held) = (chain + 1, held.saturating_sub(1)),
                    '<' | '|' => (chain, held) = (chain + 1, held + 1),
                    _ => chain += 1,
                },
                TokenTree::Ident(ident) => {
                    if was_after_braces && ident != "else" && ident != "as" {
                        (chain, held) = (0, 0);
                    }
                    chain += 1;
                }
                TokenTree::Literal(_) if was_after_braces => (chain, held) = (0, 0),
                TokenTree::Literal(_) => {}
                TokenTree::Group(group) => {
                    if depth >= NESTING {
                        let message = format!("brackets nest deeper than the limit of {NESTING}");
                        return Err(Diagnostic::new(self.span(group.span_open()), message));
                    }

                    after_braces = group.delimiter() == Delimiter::Brace;
                    chain += usize::from(!was_after_hash && !was_after_braces);
                    self.check_group(group.stream(), depth + 1, outer + chain)?;
                }
            }
            if outer + chain > CHAIN_LENGTH {
                let message = format!(
                    "this expression is longer than the limit of {CHAIN_LENGTH} operators and names"
                );
                return Err(
                    Diagnostic::new(self.span(span), message).help("split it up with `let`")
                );
            }
        }
        Ok(())
    }

    /// The lexer says only where it stopped.
    pub(super) fn explain_lex_error(&self, text: &str, error: &LexError) -> Diagnostic {
        let rest = text
            .get(error.span().byte_range().start..)
            .unwrap_or_default();
        let found = rest.chars().next().unwrap_or(' ');
        let start = self.span(error.span());
        let span = Span {
            end: start.start + rest.chars().next().map_or(0, char::len_utf8) as u32,
            ..start
        };
        let error = |message: String| Diagnostic::new(span, message);
        match found {
            '(' | '[' | '{' => error(format!("this `{found}` is never closed")),
            ')' | ']' | '}' => error(format!("this `{found}` does not match an opening bracket")),
            '"' => error("this string is never closed, or holds an unknown escape".into()),
            '\'' => error("this character literal is not well formed".into()),
            '/' if rest.starts_with("/*") => error("this comment is never closed".into()),
            '“' | '”' => error(format!("`{found}` is a curly quote"))
                .help("type a straight `\"` in its place"),
            '‘' | '’' => error(format!("`{found}` is a curly quote"))
                .help("type a straight `'` in its place"),
            '−' | '–' | '—' => {
                error(format!("`{found}` is not a minus sign")).help("type `-` in its place")
            }
            _ if found.is_ascii_alphanumeric() => error("this literal is not well formed".into()),
            _ => error(format!(
                "unknown start of token: `{found}` (U+{:04X})",
                u32::from(found)
            )),
        }
    }
}

/// By convention, so that a constant in a comparison is none.
fn is_type_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && (name.len() == 1 || name.contains(char::is_lowercase))
}
