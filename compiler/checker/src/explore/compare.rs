//! Sets each way in which the left side's turn can end against each of the right's.

use bils::Type;

use super::{Explorer, Position, Result};
use crate::game::agreement;
use crate::symbolic::Turn;
use crate::term::FALSE;

impl Explorer<'_, '_> {
    /// Any difference wins at once.
    pub(super) fn compare_traces(
        &mut self,
        position: &Position,
        turns: &[Turn],
        result: &Type,
    ) -> Result {
        let mut agreeing = Vec::new();
        for (left_when, left) in &turns[0].threads {
            for (right_when, right) in &turns[1].threads {
                let terms = &mut self.world.terms;
                let both = terms.and(*left_when, *right_when);
                let agree = agreement(terms, left, right);
                if left.ending().is_none() {
                    let threads = [Some(left.clone()), Some(right.clone())];
                    agreeing.push((terms.and(both, agree), threads));
                }
                let differ = terms.unless(both, agree);
                if differ != FALSE {
                    self.refute(position, differ)?;
                }
            }
        }
        for (condition, threads) in agreeing {
            self.advance(position, condition, threads, result)?;
        }
        Ok(())
    }

    /// After a difference each side goes on alone, and the caller wins if one of them finishes.
    pub(super) fn compare_contextually(
        &mut self,
        position: &Position,
        turns: &[Turn],
        result: &Type,
    ) -> Result {
        let mut agreeing = Vec::new();
        let mut departures = [0, 1].map(|side| vec![FALSE; turns[side].threads.len()]);
        for (first, (left_when, left)) in turns[0].threads.iter().enumerate() {
            for (second, (right_when, right)) in turns[1].threads.iter().enumerate() {
                let terms = &mut self.world.terms;
                let (both, agree) = (
                    terms.and(*left_when, *right_when),
                    agreement(terms, left, right),
                );
                let differ = terms.unless(both, agree);
                agreeing.push((
                    terms.and(both, agree),
                    [Some(left.clone()), Some(right.clone())],
                ));
                departures[0][first] = terms.or(departures[0][first], differ);
                if !(position.ends_with(left) && position.ends_with(right)) {
                    departures[1][second] = terms.or(departures[1][second], differ);
                }
            }
        }
        for side in 0..2 {
            for ((when, thread), differ) in turns[side].threads.iter().zip(&departures[side]) {
                let survives = self.world.terms.and(*when, turns[1 - side].dead);
                for condition in [survives, *differ] {
                    let mut threads = [None, None];
                    threads[side] = Some(thread.clone());
                    self.advance(position, condition, threads, result)?;
                }
            }
        }
        agreeing
            .into_iter()
            .try_for_each(|(condition, threads)| self.advance(position, condition, threads, result))
    }
}
