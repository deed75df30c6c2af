//! The parser's place among the tokens: what comes next, how deep it is nested, and where a node came from.

use super::{MAX_NESTING, Parser, Result};
use crate::lex::{ParseError, Token};
use crate::{Expr, ExprKind, Mark, Origin};

impl<'a> Parser<'a> {
    pub(super) fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens
            .get(self.next + count)
            .map_or(Token::End, |(token, _)| *token)
    }

    pub(super) fn at(&self, fixed: &str) -> bool {
        self.peek() == Token::Fixed(fixed)
    }

    pub(super) fn eat(&mut self, fixed: &str) -> bool {
        let found = self.at(fixed);
        self.next += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, fixed: &str) -> Result<()> {
        if self.eat(fixed) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{fixed}`")))
        }
    }

    pub(super) fn error(&self, message: String) -> ParseError {
        ParseError {
            span: self.tokens[self.next].1.clone(),
            message,
        }
    }

    pub(super) fn expected(&self, wanted: &str) -> ParseError {
        self.error(match self.peek() {
            Token::End => format!("expected {wanted}, but the text ends here"),
            Token::Name(text) | Token::Number(text) | Token::Fixed(text) => {
                format!("expected {wanted}, found `{text:.40}`")
            }
        })
    }

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        self.depth += 1;
        self.deepen()?;
        let parsed = parse(self)?;
        self.depth -= 1;
        self.deepest = self.deepest.max(outer);
        Ok(parsed)
    }

    /// Puts all that has been read at this level one further down, as the next link of a chain does.
    pub(super) fn deepen(&mut self) -> Result<()> {
        self.deepest += 1;
        if self.deepest > MAX_NESTING {
            return Err(self.error(format!("expressions may nest at most {MAX_NESTING} deep")));
        }
        Ok(())
    }

    /// Marks the tokens from `first` to the last one read.
    pub(super) fn mark(&mut self, first: usize) -> Mark {
        let origin = self.first_origin.map(|base| {
            self.spans
                .push(self.tokens[first].1.start..self.tokens[self.next - 1].1.end);
            Origin(base + self.spans.len() as u32 - 1)
        });
        Mark {
            origin,
            comment: None,
        }
    }

    pub(super) fn node(&mut self, first: usize, kind: ExprKind) -> Expr {
        Expr {
            kind,
            mark: self.mark(first),
        }
    }
}
