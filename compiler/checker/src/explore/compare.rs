//! Sets each way in which the left side's response can end against each of the right's.

use bils::Type;

use super::{Explorer, Position, Result};
use crate::game::agreement;
use crate::symbolic::Response;
use crate::term::FALSE;

impl Explorer<'_, '_> {
    /// Any difference wins at once.
    pub(super) fn compare_traces(
        &mut self,
        position: &Position,
        responses: &[Response],
        result: &Type,
    ) -> Result {
        let mut agreeing = Vec::new();
        for (left_when, left) in &responses[0].threads {
            for (right_when, right) in &responses[1].threads {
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
    pub(super) fn set_aside_where_left_ends(&mut self, responses: &mut [Response]) {
        let terms = &mut self.world.terms;
        for response in responses.iter_mut() {
            for (when, _) in response
                .threads
                .extract_if(.., |(_, thread)| thread.ending().is_some())
            {
                response.dead = terms.or(response.dead, when);
            }
        }
        responses[1].cut = terms.unless(responses[1].cut, responses[0].dead);
        responses[1].undefined = terms.unless(responses[1].undefined, responses[0].dead);
    }

    /// After a difference each side goes on alone, and the caller wins if one of them finishes.
    /// Where only the left side's returns count, the right one never goes on alone.
    pub(super) fn compare_contextually(
        &mut self,
        position: &Position,
        responses: &[Response],
        result: &Type,
    ) -> Result {
        let mut agreeing = Vec::new();
        let mut departures = [0, 1].map(|side| vec![FALSE; responses[side].threads.len()]);
        for (first, (left_when, left)) in responses[0].threads.iter().enumerate() {
            for (second, (right_when, right)) in responses[1].threads.iter().enumerate() {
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
        let winners = if self.game.needs_left_return() { 1 } else { 2 };
        for side in 0..winners {
            for ((when, thread), differ) in responses[side].threads.iter().zip(&departures[side]) {
                let survives = self.world.terms.and(*when, responses[1 - side].dead);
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
