//! Runs every input, when two functions without state have few.

use std::time::Duration;

use bils::{Int, Move};

use super::{Judgement, Referee, concretise};
use crate::clock::Clock;
use crate::game::{Game, Lists, Opening};
use crate::symbolic::Value;
use crate::term::{Range, Terms};
use crate::{Proof, Verdict};

const MAX_INPUTS: u64 = 1 << 25;
/// The clock is read only after this much work, since that costs more than a short run.
const FUEL_BETWEEN_LOOKS: u64 = 10_000;

pub(crate) struct Exhaustion {
    terms: Terms,
    argument: Value,
    pub count: u64,
    done: u64,
    spent: Duration,
    pub returned: bool,
}

impl Exhaustion {
    pub fn new(game: &Game, clock: &Clock) -> Option<Exhaustion> {
        let mut opening = Opening::new(game, clock)?;
        if opening.has_cells || !opening.parameter.is_flat() || opening.result.holds_function() {
            return None;
        }
        let argument = opening.argument(&mut Lists::Tables, clock)?;
        let terms = opening.world.terms;
        let count = argument
            .scalars()
            .into_iter()
            .try_fold(1u64, |count, scalar| {
                count
                    .checked_mul(terms.range(scalar).count()?.try_into().ok()?)
                    .filter(|count| *count <= MAX_INPUTS)
            })?;
        Some(Exhaustion {
            terms,
            argument,
            count,
            done: 0,
            spent: Duration::ZERO,
            returned: false,
        })
    }

    /// How long the rest would take at the pace so far.
    pub fn forecast(&self) -> Duration {
        self.spent.saturating_mul((self.count - self.done) as u32) / self.done.max(1) as u32
    }

    fn input(&self, mut number: u64) -> Move {
        let argument = concretise(&self.terms, &self.argument, &mut |scalar| {
            let range = self.terms.range(scalar);
            let count = range
                .count()
                .and_then(|count| count.try_into().ok())
                .unwrap_or(1u64);
            let digit = number % count;
            number /= count;
            upwards_then_downwards(range, digit)
        });
        Move::Call {
            function: 0,
            argument,
        }
    }

    /// Goes on until the deadline. It is an error if an input has no clear outcome, however long it runs.
    pub fn resume(&mut self, game: &Game, clock: &Clock) -> Result<Option<Verdict>, ()> {
        let (start, expired) = (clock.now(), || clock.expired());
        let mut referee = Referee::new(game, &expired);
        let mut fuel_since_look = 0;
        while self.done < self.count {
            match referee.judge(&[self.input(self.done)], u64::MAX) {
                Judgement::Agree { .. } if referee.was_inexact => return Err(()),
                Judgement::Agree { finishes } => self.returned |= finishes,
                Judgement::Differ(witness) => return Ok(Some(Verdict::Inequivalent(*witness))),
                Judgement::Undefined(witness) => return Ok(Some(Verdict::Undefined(*witness))),
                Judgement::Unfinished if expired() => break,
                Judgement::Unfinished | Judgement::DependsOnChoice => return Err(()),
            }
            self.done += 1;
            fuel_since_look += referee.fuel_used + 100;
            if fuel_since_look > FUEL_BETWEEN_LOOKS {
                fuel_since_look = 0;
                if expired() {
                    break;
                }
            }
        }
        self.spent += clock.now() - start;
        let method = match self.count {
            1 => "proved by running both sides on the only input".into(),
            count => format!("proved by running both sides on all {count} inputs"),
        };
        let proof = Proof {
            method,
            never_returns: !self.returned,
            invariants: Vec::new(),
        };
        Ok((self.done == self.count).then_some(Verdict::Equivalent(proof)))
    }
}

/// The values of a finite range, from the one nearest to zero.
fn upwards_then_downwards(range: &Range, position: u64) -> Int {
    let value = range.nearest(Int::ZERO) + position;
    let excess = &value - range.nearest(value.clone());
    if excess.is_zero() {
        value
    } else {
        range.nearest(Int::ZERO) - excess
    }
}
