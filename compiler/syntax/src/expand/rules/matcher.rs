//! Matches a call against one rule, as rustc does: along all paths at once, and with no going back over a fragment.
//!
//! The matcher `$($k:ident),* ;` is the program
//!
//! ```text
//! 0 Enter, or go to 5    1 Capture k    2 Again: go on, or to 5    3 Token `,`    4 Round: go to 1    5 Token `;`
//! ```
//!
//! A *thread* is a position in that. On `a, b;` threads wait at 1 and 5, and the word `a` suits only the one at 1.
//! Then they wait at 3 and 5, and so on. If both a fragment and something else suit a token, the call is ambiguous.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::{Call, Failure, Fragment, Piece, Repetition};
use crate::expand::token::{Kind, Token};
use crate::{Diagnostic, Name};

pub(super) struct Matcher {
    steps: Vec<Step>,
    names: Vec<Name>,
}

enum Step {
    Token(Token),
    Capture {
        variable: usize,
        fragment: Fragment,
        depth: usize,
    },
    /// Starts a repetition, with an empty list for each of its variables.
    Enter {
        variables: Range<usize>,
        depth: usize,
        exit: Option<usize>,
    },
    /// Goes on to the separator, or leaves.
    Again {
        exit: usize,
    },
    Round {
        start: usize,
    },
}

/// What a metavariable matched: a range of the input, or one capture for each round of a repetition.
pub(super) enum Capture {
    One(Fragment, Range<usize>),
    Many(Vec<Capture>),
}

pub(super) type Captures = HashMap<Name, Capture>;

#[derive(Clone, Copy)]
struct Thread {
    step: usize,
    /// Its latest event.
    history: Option<usize>,
}

/// A `Capture` or an `Enter` that some thread has passed. Threads share their earlier ones.
struct Event {
    step: usize,
    input: Range<usize>,
    earlier: Option<usize>,
}

impl Matcher {
    pub fn new(pieces: Vec<Piece>) -> Result<Matcher, Diagnostic> {
        let mut matcher = Matcher {
            steps: Vec::new(),
            names: Vec::new(),
        };
        matcher.add(pieces, 0)?;
        matcher.narrow_patterns();
        Ok(matcher)
    }

    /// Only before edition 2021 may `|` follow a `pat`, which then takes none itself.
    fn narrow_patterns(&mut self) {
        for index in 0..self.steps.len() {
            if let [Step::Capture { fragment, .. }, Step::Token(next), ..]
            | [
                Step::Capture { fragment, .. },
                Step::Again { .. },
                Step::Token(next),
                ..,
            ] = &mut self.steps[index..]
                && *fragment == Fragment::Pat
                && next.is("|")
            {
                *fragment = Fragment::PatParam;
            }
        }
    }

    fn add(&mut self, pieces: Vec<Piece>, depth: usize) -> Result<(), Diagnostic> {
        for piece in pieces {
            match piece {
                Piece::Token(token) => self.steps.push(Step::Token(token)),
                Piece::Variable(name, fragment) => {
                    // They differ by hygiene if an outer macro wrote one of them.
                    if self.names.contains(&name.text) {
                        let what = format!("two metavariables named `${}`", name.text);
                        return Err(Diagnostic::unsupported(name.written, what));
                    }
                    self.steps.push(Step::Capture {
                        variable: self.names.len(),
                        fragment: fragment.unwrap_or(Fragment::Tt),
                        depth,
                    });
                    self.names.push(name.text);
                }
                Piece::Repetition(repetition) => self.add_repetition(repetition, depth)?,
            }
        }
        Ok(())
    }

    fn add_repetition(&mut self, repetition: Repetition, depth: usize) -> Result<(), Diagnostic> {
        let (entry, first_variable) = (self.steps.len(), self.names.len());
        self.steps.push(Step::Round { start: entry });
        self.add(repetition.pieces, depth + 1)?;
        if !repetition.operator.is("?") {
            let exit = self.steps.len() + 2 + usize::from(repetition.separator.is_some());
            self.steps.push(Step::Again { exit });
            self.steps.extend(repetition.separator.map(Step::Token));
            self.steps.push(Step::Round { start: entry + 1 });
        }
        self.steps[entry] = Step::Enter {
            variables: first_variable..self.names.len(),
            depth,
            exit: (!repetition.operator.is("+")).then_some(self.steps.len()),
        };
        Ok(())
    }

    /// The inner error is the position of the first token that does not fit. A fragment may end within
    /// a token, as a type does in `>>`, which is then split.
    pub fn run(
        &self,
        call: &mut Call,
        input: &mut Cow<[Token]>,
    ) -> Result<Result<Captures, usize>, Failure> {
        let mut events = Vec::new();
        let mut threads = vec![Thread {
            step: 0,
            history: None,
        }];
        let mut position = 0;
        loop {
            let waiting = self.advance(call, threads, &mut events)?;
            let rest = &input[position..];
            let Some(token) = rest.first() else {
                let finished = waiting.iter().find(|it| it.step == self.steps.len());
                let captures = finished.map(|thread| self.captures(&events, thread.history));
                return Ok(captures.ok_or(position));
            };
            let (mut moved, mut capturing) = (Vec::new(), Vec::new());
            for thread in waiting {
                match self.steps.get(thread.step) {
                    Some(Step::Token(wanted)) if is_same(wanted, token) => moved.push(Thread {
                        step: thread.step + 1,
                        ..thread
                    }),
                    Some(Step::Capture { fragment, .. }) if fragment.may_start(call, rest) => {
                        capturing.push((thread, *fragment));
                    }
                    _ => {}
                }
            }
            match (&capturing[..], moved.is_empty()) {
                ([], true) => return Ok(Err(position)),
                ([], false) => position += 1,
                ([(thread, fragment)], true) => {
                    let (length, surplus) = fragment.length(call, rest)?;
                    let end = position + length;
                    if surplus > 0 {
                        let parts = input[end - 1].split(surplus);
                        input.to_mut().splice(end - 1..end, parts);
                    }
                    moved.push(record(&mut events, *thread, position..end));
                    position = end;
                }
                _ => {
                    let message =
                        "this call is ambiguous: a rule of its macro can go on in two ways";
                    return Err(Diagnostic::new(call.span, message).into());
                }
            }
            threads = moved;
        }
    }

    /// Runs the threads until each needs a token.
    fn advance(
        &self,
        call: &mut Call,
        mut threads: Vec<Thread>,
        events: &mut Vec<Event>,
    ) -> Result<Vec<Thread>, Failure> {
        let mut waiting = Vec::new();
        call.spend(1)?;
        let mut steps = 0_usize;
        while let Some(thread) = threads.pop() {
            // A repetition of nothing, which rustc rejects, would go round for ever.
            steps += 1;
            call.spend(usize::from(steps > self.steps.len()))?;
            let at = |step| Thread { step, ..thread };
            match self.steps.get(thread.step) {
                Some(Step::Enter { exit, .. }) => {
                    let entered = record(events, thread, 0..0);
                    threads.push(entered);
                    threads.extend(exit.map(|step| Thread { step, ..entered }));
                }
                Some(Step::Again { exit }) => threads.extend([at(thread.step + 1), at(*exit)]),
                Some(Step::Round { start }) => threads.push(at(*start)),
                _ => waiting.push(thread),
            }
        }
        Ok(waiting)
    }

    fn captures(&self, events: &[Event], last: Option<usize>) -> Captures {
        let history: Vec<usize> = std::iter::successors(last, |it| events[*it].earlier).collect();
        // Each list gets one element, which is the variable's capture.
        let mut lists: Vec<Vec<Capture>> = self.names.iter().map(|_| Vec::new()).collect();
        for event in history.into_iter().rev().map(|index| &events[index]) {
            match &self.steps[event.step] {
                Step::Capture {
                    variable,
                    fragment,
                    depth,
                } => {
                    let capture = Capture::One(*fragment, event.input.clone());
                    push_at(&mut lists[*variable], *depth, capture);
                }
                Step::Enter {
                    variables, depth, ..
                } => {
                    for list in &mut lists[variables.clone()] {
                        push_at(list, *depth, Capture::Many(Vec::new()));
                    }
                }
                _ => {}
            }
        }
        let captures = lists.into_iter().flatten();
        self.names.iter().cloned().zip(captures).collect()
    }
}

/// Gives the thread at its next step.
fn record(events: &mut Vec<Event>, thread: Thread, input: Range<usize>) -> Thread {
    events.push(Event {
        step: thread.step,
        input,
        earlier: thread.history,
    });
    Thread {
        step: thread.step + 1,
        history: Some(events.len() - 1),
    }
}

fn push_at(list: &mut Vec<Capture>, depth: usize, capture: Capture) {
    match list.last_mut() {
        Some(Capture::Many(inner)) if depth > 0 => push_at(inner, depth - 1, capture),
        _ => list.push(capture),
    }
}

/// What a macro has matched is equal to no token, and not to itself either.
fn is_same(wanted: &Token, token: &Token) -> bool {
    wanted.text == token.text && !matches!(token.kind, Kind::Begin(_) | Kind::End)
}
