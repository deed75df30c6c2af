//! Writes out a rule's body with what its matcher captured.

use super::matcher::{Capture, Captures};
use super::{Call, Failure, Piece, Repetition};
use crate::Diagnostic;
use crate::expand::token::{Kind, Token, tree_length};

pub(super) struct Transcriber<'a, 'b> {
    call: &'a mut Call<'b>,
    input: &'a [Token],
    captures: &'a Captures,
    /// The round of each repetition that is open, outermost first.
    rounds: Vec<usize>,
    output: Vec<Token>,
}

impl<'a, 'b> Transcriber<'a, 'b> {
    pub fn run(
        call: &'a mut Call<'b>,
        input: &'a [Token],
        captures: &'a Captures,
        body: &[Piece],
    ) -> Result<Vec<Token>, Failure> {
        let mut transcriber = Transcriber {
            call,
            input,
            captures,
            rounds: Vec::new(),
            output: Vec::new(),
        };
        transcriber.pieces(body)?;
        Ok(transcriber.output)
    }

    fn pieces(&mut self, pieces: &[Piece]) -> Result<(), Failure> {
        for piece in pieces {
            match piece {
                Piece::Token(token) => self.own_token(token.clone())?,
                Piece::Variable(name, _) => self.variable(name)?,
                Piece::Repetition(repetition) => self.repetition(repetition)?,
            }
        }
        Ok(())
    }

    fn own_token(&mut self, token: Token) -> Result<(), Failure> {
        self.call.spend(1)?;
        self.output.push(Token {
            context: (self.call.mark)(token.context),
            ..token
        });
        Ok(())
    }

    /// What the variable stands for in the open rounds.
    fn capture(&self, name: &Token) -> Option<&'a Capture> {
        let mut capture = self.captures.get(&name.text)?;
        for round in &self.rounds {
            if let Capture::Many(rounds) = capture {
                capture = &rounds[*round];
            }
        }
        Some(capture)
    }

    fn variable(&mut self, name: &Token) -> Result<(), Failure> {
        let (fragment, tokens) = match self.capture(name) {
            Some(Capture::One(fragment, range)) => (*fragment, &self.input[range.clone()]),
            Some(Capture::Many(_)) => {
                let message = format!("`${}` is still repeating at this depth", name.text);
                return Err(Diagnostic::new(name.written, message).into());
            }
            // It may be one of a macro that this one defines.
            None => {
                self.own_token(name.with(Kind::Mark, "$"))?;
                return self.own_token(name.clone());
            }
        };
        self.call.spend(tokens.len())?;
        let is_wrapped = tokens
            .first()
            .is_some_and(|it| it.kind == Kind::Begin(fragment))
            && tree_length(tokens) == tokens.len();
        if fragment.is_transparent() || is_wrapped {
            self.output.extend_from_slice(tokens);
            return Ok(());
        }
        let (first, last) = (
            tokens.first().unwrap_or(name),
            tokens.last().unwrap_or(name),
        );
        self.output.push(first.with(Kind::Begin(fragment), ""));
        self.output.extend_from_slice(tokens);
        self.output.push(last.with(Kind::End, ""));
        Ok(())
    }

    fn repetition(&mut self, repetition: &Repetition) -> Result<(), Failure> {
        let mut counts = Vec::new();
        self.add_counts(&mut counts, &repetition.pieces);
        counts.dedup();
        let count = match counts[..] {
            [count] => count,
            [] => {
                let message = "this repetition holds no metavariable that repeats at this depth";
                return Err(Diagnostic::new(repetition.operator.written, message).into());
            }
            [first, second, ..] => {
                let message = format!(
                    "one metavariable of a repetition is matched {first} times, and another {second}"
                );
                return Err(Diagnostic::new(self.call.span, message).into());
            }
        };
        for round in 0..count {
            self.call.spend(1)?;
            if round > 0
                && let Some(separator) = &repetition.separator
            {
                self.own_token(separator.clone())?;
            }
            self.rounds.push(round);
            self.pieces(&repetition.pieces)?;
            self.rounds.pop();
        }
        Ok(())
    }

    /// Adds the number of rounds of each variable that still repeats.
    fn add_counts(&self, counts: &mut Vec<usize>, pieces: &[Piece]) {
        for piece in pieces {
            match piece {
                Piece::Token(_) => {}
                Piece::Variable(name, _) => {
                    if let Some(Capture::Many(rounds)) = self.capture(name) {
                        counts.push(rounds.len());
                    }
                }
                Piece::Repetition(inner) => self.add_counts(counts, &inner.pieces),
            }
        }
    }
}
