//! A `macro_rules!` definition: its rules, and how one call of it expands.

mod fragment;
mod matcher;
mod transcriber;

use std::borrow::Cow;

use self::matcher::Matcher;
use self::transcriber::Transcriber;
use super::token::{Context, Fragment, Kind, Token, inside, tree_length, trees};
use crate::{Diagnostic, Name, Span};

pub(super) struct Macro {
    pub name: Name,
    /// Its position among the crate's definitions.
    pub number: usize,
    pub is_exported: bool,
    /// Whether the macros that it calls by name are those of the crate's root.
    pub has_local_inner_macros: bool,
    pub tokens: Vec<Token>,
    rules: Result<Vec<Rule>, Diagnostic>,
}

struct Rule {
    matcher: Matcher,
    body: Vec<Piece>,
}

/// A part of a rule's matcher or body.
enum Piece {
    Token(Token),
    /// A metavariable, which in a matcher has a kind.
    Variable(Token, Option<Fragment>),
    Repetition(Repetition),
}

struct Repetition {
    pieces: Vec<Piece>,
    separator: Option<Token>,
    /// `*`, `+` or `?`.
    operator: Token,
}

/// What one call needs to know, and what it learns.
pub(super) struct Call<'a> {
    pub span: Span,
    pub is_2021: bool,
    pub depends_on_edition: bool,
    /// How many more tokens may be read and written.
    pub fuel: usize,
    /// Gives the context that a token of the macro's body has in this expansion.
    pub mark: &'a mut dyn FnMut(Context) -> Context,
}

pub(super) enum Failure {
    Error(Diagnostic),
    OutOfFuel,
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Failure {
        Failure::Error(error)
    }
}

impl Call<'_> {
    fn spend(&mut self, tokens: usize) -> Result<(), Failure> {
        self.fuel = self.fuel.checked_sub(tokens).ok_or(Failure::OutOfFuel)?;
        Ok(())
    }
}

/// Two passes over a crate define each macro once each.
impl PartialEq for Macro {
    fn eq(&self, other: &Macro) -> bool {
        let texts =
            [self, other].map(|it| it.tokens.iter().map(|token| (&token.text, token.context)));
        let [own, others] = texts;
        self.number == other.number && own.eq(others)
    }
}

impl Macro {
    /// `tokens` are those between the definition's brackets.
    pub fn new(name: Name, number: usize, tokens: Vec<Token>) -> Macro {
        Macro {
            name,
            number,
            is_exported: false,
            has_local_inner_macros: false,
            rules: read_rules(&tokens),
            tokens,
        }
    }

    /// Makes each call of it this error.
    pub fn refuse(&mut self, cause: Diagnostic) {
        self.rules = Err(cause);
    }

    /// The body of the first rule that matches.
    pub fn expand(&self, call: &mut Call, input: &[Token]) -> Result<Vec<Token>, Failure> {
        let mut furthest = 0;
        for rule in self.rules.as_ref().map_err(Diagnostic::clone)? {
            let mut input = Cow::Borrowed(input);
            match rule.matcher.run(call, &mut input)? {
                Ok(captures) => return Transcriber::run(call, &input, &captures, &rule.body),
                Err(position) => furthest = furthest.max(position),
            }
        }
        let name = &self.name;
        let error = match input.get(furthest) {
            Some(token) if token.text.is_empty() => Diagnostic::new(
                call.span,
                format!("no rule of `{name}!` takes these arguments"),
            ),
            Some(token) => Diagnostic::new(
                if token.context == Context::ROOT {
                    token.written
                } else {
                    call.span
                },
                format!("no rule of `{name}!` expects `{}` here", token.text),
            ),
            None => Diagnostic::new(call.span, format!("this call of `{name}!` ends too soon")),
        };
        Err(error.into())
    }
}

fn read_rules(tokens: &[Token]) -> Result<Vec<Rule>, Diagnostic> {
    let trees: Vec<&[Token]> = trees(tokens).collect();
    let mut rules = Vec::new();
    for rule in trees.split(|tree| tree[0].is(";")) {
        match rule {
            [] => {}
            [matcher, arrow, body]
                if matcher[0].opens() && arrow[0].is("=>") && body[0].opens() =>
            {
                rules.push(Rule {
                    matcher: Matcher::new(read_pieces(inside(matcher), true)?)?,
                    body: read_pieces(inside(body), false)?,
                });
            }
            [first, ..] => {
                let message = "a macro's rules have the form `(…) => { … };`";
                return Err(Diagnostic::new(first[0].written, message));
            }
        }
    }
    Ok(rules)
}

fn read_pieces(mut tokens: &[Token], is_matcher: bool) -> Result<Vec<Piece>, Diagnostic> {
    let mut pieces = Vec::new();
    while let [first, rest @ ..] = tokens {
        let piece;
        (piece, tokens) = match rest {
            // What an outer macro matched holds no metavariables of this one.
            _ if matches!(first.kind, Kind::Begin(_)) => {
                let (tree, after) = tokens.split_at(tree_length(tokens));
                pieces.extend(tree.iter().cloned().map(Piece::Token));
                tokens = after;
                continue;
            }
            _ if !first.is("$") => (Piece::Token(first.clone()), rest),
            [name, after @ ..] if name.is("crate") => (Piece::Token(name.clone()), after),
            [name, after @ ..] if name.kind == Kind::Word && !is_matcher => {
                (Piece::Variable(name.clone(), None), after)
            }
            [name, after @ ..] if name.kind == Kind::Word => {
                let fragment = match after {
                    [colon, kind, ..] if colon.is(":") => Fragment::named(&kind.text),
                    _ => None,
                };
                if fragment.is_none() {
                    let message = format!("`${}` needs a kind, such as `:expr`", name.text);
                    return Err(Diagnostic::new(name.written, message));
                }
                (Piece::Variable(name.clone(), fragment), &after[2..])
            }
            [open, ..] if open.is("(") => read_repetition(rest, is_matcher)?,
            _ => (Piece::Token(first.clone()), rest),
        };
        pieces.push(piece);
    }
    Ok(pieces)
}

/// Reads from the bracket after a `$`, and gives what follows the operator.
fn read_repetition(tokens: &[Token], is_matcher: bool) -> Result<(Piece, &[Token]), Diagnostic> {
    let is_operator = |token: &Token| matches!(&*token.text, "*" | "+" | "?");
    let (tree, after) = tokens.split_at(tree_length(tokens));
    let (separator, operator, rest) = match after {
        [operator, rest @ ..] if is_operator(operator) => (None, operator, rest),
        [separator, operator, rest @ ..] if is_operator(operator) && !separator.opens() => {
            (Some(separator.clone()), operator, rest)
        }
        _ => {
            let message = "a repetition must be followed by `*`, `+` or `?`";
            return Err(Diagnostic::new(tree[0].written, message));
        }
    };
    let repetition = Repetition {
        pieces: read_pieces(inside(tree), is_matcher)?,
        separator,
        operator: operator.clone(),
    };
    Ok((Piece::Repetition(repetition), rest))
}
