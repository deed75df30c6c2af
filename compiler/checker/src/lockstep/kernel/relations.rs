//! The kernel's rule for relations between twin loops that are events: each holds at first, and each turn keeps it.

use std::rc::Rc;

use super::Kernel;
use super::histories::{add_history, current_state, first_state, up_to_the_last};
use crate::lockstep::cases;
use crate::lockstep::certificate::{Claim, Place, Relation};
use crate::lockstep::entail::Position;
use crate::lockstep::loops::Loop;
use crate::lockstep::relations::{Indices, State, meaning};

use crate::term::{Postorder, Range, Sort, Term};

impl Kernel<'_, '_, '_> {
    fn relations(&self, places: [Place; 2]) -> Vec<Rc<Relation>> {
        self.certificate
            .relations
            .get(&places)
            .cloned()
            .unwrap_or_default()
    }

    pub(super) fn any_indices(&mut self) -> Indices {
        Indices {
            outer: self.logic.terms.variable(Sort::Int, Range::NATURAL),
            inner: self.logic.inner,
        }
    }

    /// What the relations of the loop at this position say at the start of any turn.
    pub(super) fn assumed_relations(&mut self, position: usize, places: [Place; 2]) -> Vec<Term> {
        let (relations, mut facts) = (self.relations(places), Vec::new());
        let (terms, cycle) = (&mut self.logic.terms, &mut self.loops[position]);
        for history in relations.iter().flat_map(|it| it.histories()) {
            facts.extend(add_history(terms, cycle, history));
        }
        let [first, current] = [first_state(cycle), current_state(cycle)];
        for relation in relations {
            let indices = self.any_indices();
            let (terms, universals) = (&mut self.logic.terms, &mut self.logic.universals);
            let Some([plain, of_items]) = meaning(terms, &relation, [&first, &current], indices)
            else {
                continue;
            };
            facts.push(plain);
            let of_items = match *relation {
                Relation::Ascends(history) => {
                    up_to_the_last(terms, history, &current, indices.outer)
                }
                _ => vec![of_items],
            };
            for holds in of_items {
                self.logic.has_inner_facts |= Postorder::new(terms, [holds])
                    .nodes
                    .contains(&indices.inner);
                facts.push(universals.for_all(terms, indices.outer, holds));
            }
        }
        facts
    }

    /// Each holds in this state at these positions, where `known` has been shown.
    pub(super) fn check_relations(
        &mut self,
        cycle: &Loop,
        places: [Place; 2],
        state: &State,
        positions: &[Position],
        known: Term,
    ) {
        let first = first_state(cycle);
        for relation in self.relations(places) {
            let indices = self.any_indices();
            let goals = meaning(&mut self.logic.terms, &relation, [&first, state], indices);
            if !goals.is_some_and(|goals| {
                goals.into_iter().all(|goal| {
                    let goal = self.logic.terms.implies(known, goal);
                    cases::proves(&mut self.logic, positions, goal, indices)
                })
            }) {
                self.findings
                    .rejected
                    .push(Claim::Relation(places, relation));
            }
        }
    }
}
