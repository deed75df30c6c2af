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

    /// Leaves each side only the executions in which the left side may yet return.
    /// A side that ends is then dead, as under the contextual meaning.
    pub(super) fn set_aside_where_left_ends(&mut self, turns: &mut [Turn]) {
        let terms = &mut self.world.terms;
        for turn in turns.iter_mut() {
            for (when, _) in turn
                .threads
                .extract_if(.., |(_, thread)| thread.ending().is_some())
            {
                turn.dead = terms.or(turn.dead, when);
            }
        }
        turns[1].cut = terms.unless(turns[1].cut, turns[0].dead);
        turns[1].undefined = terms.unless(turns[1].undefined, turns[0].dead);
    }

    /// After a difference each side goes on alone, and the caller wins if one of them finishes.
    /// Where only the left side's returns count, the right one never goes on alone.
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
        let winners = if self.game.needs_return_of(0) { 1 } else { 2 };
        for side in 0..winners {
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
