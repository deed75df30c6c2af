//! The kernel's rule of induction over the turns of a summarised loop.
//!
//! It is a rule of logic alone: a lemma follows from what is known at some places, and may be used wherever all that is.
//! So it does not matter to a proof's truth which are tried.

use rustc_hash::FxHashMap;
use side::Side;

use super::Kernel;
use super::histories::current_state;
use crate::lockstep::entail::{Logic, Position, Reach, Record};
use crate::lockstep::guess::lemmas::{self, Conjecture};
use crate::lockstep::summary::Summary;
use crate::lockstep::universals::with_value;
use crate::term::{Postorder, Range, Sort, Term, ZERO};

/// A loop is compared with so many before it.
const MOST_RELATED: usize = 3;

impl Kernel<'_, '_, '_> {
    /// Proves what it can of the latest summary: alone, and if the certificate asks for it, together with earlier ones.
    pub(super) fn add_lemmas(&mut self, records: &[&Record], is_related: bool) {
        let own = self.summaries.len() - 1;
        let index = self.logic.terms.variable(Sort::Int, Range::NATURAL);
        for conjecture in lemmas::of_one(&mut self.logic.terms, &self.summaries, own) {
            let summary = &self.summaries[own];
            let needs = vec![(summary.side, summary.within.clone())];
            self.prove(records, needs, conjecture, index);
        }
        if !is_related {
            return;
        }
        for other in self.related.clone().into_iter().rev().take(MOST_RELATED) {
            for pair in [[own, other], [other, own]] {
                for conjecture in
                    lemmas::of_two(&mut self.logic.terms, &self.summaries, pair, index)
                {
                    let loops = conjecture.loops.iter().map(|it| &self.summaries[*it]);
                    let needs = loops.map(|it| (it.side, it.past.clone())).collect();
                    self.prove(records, needs, conjecture, index);
                }
            }
        }
        self.related.push(own);
    }

    /// A pure loop within twins may go through the values that one of their histories holds, as a sum does those of a total.
    pub(super) fn compare_with_histories(
        &mut self,
        records: &[&Record],
        position: usize,
        own: usize,
    ) {
        let (cycle, summary) = (&self.loops[position], &self.summaries[own]);
        let [_, right] = &cycle.parties[..] else {
            return;
        };
        if cycle.histories.is_empty() || summary.turns < cycle.turns {
            return;
        }
        let within = Reach {
            events: right.entry.reach.events + 1,
            ..right.entry.reach.clone()
        };
        let needs = vec![
            (summary.side, summary.within.clone()),
            (Side::Right, within),
        ];
        let terms = &mut self.logic.terms;
        let conjecture = lemmas::of_histories(terms, &self.summaries, own, &current_state(cycle));
        let index = terms.variable(Sort::Int, Range::NATURAL);
        self.prove(records, needs, conjecture, index);
    }

    /// `index` is in no fact, so what is shown of it holds for every index.
    fn prove(
        &mut self,
        records: &[&Record],
        needs: Vec<(Side, Reach)>,
        conjecture: Conjecture,
        index: Term,
    ) {
        let places = Vec::from_iter(
            needs
                .iter()
                .map(|(side, reach)| (records[*side as usize], reach)),
        );
        let summary = &self.summaries[conjecture.loops[0]];
        let (turn, turns) = (summary.turn, summary.turns);
        let claims = inductive(&mut self.logic, &places, summary, conjecture);
        let (terms, universals) = (&mut self.logic.terms, &mut self.logic.universals);
        let (of_items, others): (Vec<_>, Vec<_>) = claims
            .into_iter()
            .partition(|claim| Postorder::new(terms, [*claim]).nodes.contains(&index));
        let [of_items, others] = [of_items, others].map(|claims| terms.all(claims));
        let is_reached = terms.at_most(turn, turns);
        let always = terms.implies(is_reached, others);
        let [of_items, now] = [of_items, others].map(|claim| with_value(terms, claim, turn, turns));
        let lemmas = [
            now,
            universals.for_all(terms, turn, always),
            universals.for_all(terms, index, of_items),
        ];
        self.logic.add_lemmas(&needs, &lemmas);
    }
}

/// The claims that hold for each turn up to the present one: they hold for 0, and together they are kept by each step.
fn inductive(
    logic: &mut Logic,
    places: &[Position],
    summary: &Summary,
    conjecture: Conjecture,
) -> Vec<Term> {
    let (turn, turns, mut claims) = (summary.turn, summary.turns, conjecture.claims);
    let (following, is_earlier) = (logic.terms.offset(turn, 1), logic.terms.less(turn, turns));
    // With the first and the next values written out, the normal forms of terms do much of the work.
    let (mut firsts, mut nexts) = (FxHashMap::default(), FxHashMap::default());
    for series in &summary.series {
        let [first, next] =
            [ZERO, following].map(|at| with_value(&mut logic.terms, series.value, turn, at));
        firsts.insert(first, series.first);
        nexts.extend(series.next.map(|value| (next, value)));
    }
    claims.retain(|claim| {
        let goal = with_value(&mut logic.terms, *claim, turn, ZERO);
        let goal = logic.terms.substitute(&[goal], &firsts)[0];
        logic.proves(places, goal)
    });
    let mut kept = 0;
    // A claim that is dropped may have been what another's step rested on, so all are then tried again.
    while kept < claims.len() {
        let hypotheses = [&claims[..], &[is_earlier]].concat();
        let goal = with_value(&mut logic.terms, claims[0], turn, following);
        let goal = logic.terms.substitute(&[goal], &nexts)[0];
        if logic.proves_step(places, &hypotheses, &conjecture.hints, goal) {
            claims.rotate_left(1);
            kept += 1;
        } else {
            claims.remove(0);
            kept = 0;
        }
    }
    claims
}
