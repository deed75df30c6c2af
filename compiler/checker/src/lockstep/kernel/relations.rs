//! The kernel's rule for relations between twin loops that are events: each holds at first, and each turn keeps it.

use std::rc::Rc;

use side::Side;

use super::Kernel;
use crate::lockstep::certificate::{Claim, Place, Relation};
use crate::lockstep::entail::Position;
use crate::lockstep::loops::Loop;
use crate::lockstep::relations::{State, meaning};
use crate::term::{Range, Sort, Term};

impl Kernel<'_, '_, '_> {
    fn relations(&self, places: [Place; 2]) -> Vec<Rc<Relation>> {
        self.certificate
            .relations
            .get(&places)
            .cloned()
            .unwrap_or_default()
    }

    /// What the relations of the loop at this position say at the start of any turn.
    pub(super) fn assumed_relations(&mut self, position: usize, places: [Place; 2]) -> Vec<Term> {
        let [first, current] = states(&self.loops[position]);
        let (relations, mut facts) = (self.relations(places), Vec::new());
        let (terms, universals) = (&mut self.logic.terms, &mut self.logic.universals);
        for relation in relations {
            let index = terms.variable(Sort::Int, Range::NATURAL);
            if let Some([plain, of_items]) = meaning(terms, &relation, [&first, &current], index) {
                facts.extend([plain, universals.for_all(terms, index, of_items)]);
            }
        }
        facts
    }

    /// Each holds of these values at these positions.
    pub(super) fn check_relations(
        &mut self,
        cycle: &Loop,
        places: [Place; 2],
        state: &State,
        positions: &[Position],
    ) {
        let [first, _] = states(cycle);
        for relation in self.relations(places) {
            let index = self.logic.terms.variable(Sort::Int, Range::NATURAL);
            let goals = meaning(&mut self.logic.terms, &relation, [&first, state], index);
            if !goals.is_some_and(|goals| {
                goals
                    .into_iter()
                    .all(|goal| self.logic.proves(positions, goal))
            }) {
                self.findings
                    .rejected
                    .push(Claim::Relation(places, relation));
            }
        }
    }
}

/// Before the first turn, and at the start of any.
pub(super) fn states(cycle: &Loop) -> [State; 2] {
    let sides = Side::BOTH;
    [
        sides.map(|side| {
            cycle
                .variables_of(side)
                .map(|it| it.leaf.value.clone())
                .collect()
        }),
        sides.map(|side| {
            cycle
                .variables_of(side)
                .map(|it| it.current.clone())
                .collect()
        }),
    ]
}
