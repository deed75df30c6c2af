//! The kernel's rule for relations between twin loops that are events: each holds at first, and each turn keeps it.
//!
//! A relation may speak of *histories*. Each starts with its leaf's first value at every length, and each turn writes the leaf's
//! next value at the next length of its list. After `push(5); push(2); pop(); push(1)` a total has the history `0, 5, 6`. That
//! `total[j + 1] = total[j] + items[j]` for each item then says that the total is a sum, and a `pop` keeps that true.

use std::rc::Rc;

use side::Side;

use super::Kernel;
use crate::lockstep::cases;
use crate::lockstep::certificate::{Claim, History, Place, Relation};
use crate::lockstep::entail::Position;
use crate::lockstep::loops::{Loop, Variable};
use crate::lockstep::relations::{Indices, State, ascends, meaning};
use crate::lockstep::values::{same_values, scalar_or_length};
use crate::symbolic::{Content, Sequence, Value};
use crate::term::{Postorder, Range, Sort, TRUE, Term, Terms, ZERO};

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

    /// Each holds after a turn that jumps back with these leaves. Gives the state then.
    pub(super) fn check_next_relations(
        &mut self,
        cycle: &Loop,
        places: [Place; 2],
        leaves: [Vec<Value>; 2],
        positions: &[Position],
    ) -> State {
        let (mut state, mut known) = (
            State {
                leaves,
                histories: Vec::new(),
            },
            TRUE,
        );
        let current = current_state(cycle);
        for (history, before) in &current.histories {
            let value = state.leaf(history.leaf).and_then(scalar_or_length);
            let (Some(old), Some(new), Some(value)) =
                (current.list(history.list), state.list(history.list), value)
            else {
                continue;
            };
            let terms = &mut self.logic.terms;
            let latest = terms.list(vec![Value::Scalar(value)]);
            let mut after =
                Sequence::new(ZERO, Content::Overlay(before.clone(), new.length, latest));
            // A turn that adds no item mostly writes what is there already. Once that is shown, the rest is much simpler.
            let (adds_none, entry) = (
                terms.at_most(new.length, old.length),
                terms.item(before, new.length),
            );
            let is_there = same_values(terms, &entry, &Value::Scalar(value));
            let is_kept = terms.implies(adds_none, is_there);
            let indices = self.any_indices();
            if cases::proves(&mut self.logic, positions, is_kept, indices) {
                after = Sequence::new(ZERO, Content::Either(adds_none, before.clone(), after));
                known = self.logic.terms.and(known, is_kept);
            }
            state.histories.push((*history, after));
        }
        self.check_relations(cycle, places, &state, positions, known);
        state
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

/// Gives the loop a table for the history, if it has none. The fact is that its last entry is the leaf's present value.
fn add_history(terms: &mut Terms, cycle: &mut Loop, history: History) -> Option<Term> {
    if cycle.histories.iter().any(|it| it.0 == history) {
        return None;
    }
    let state = current_state(cycle);
    let (length, value) = (
        state.list(history.list)?.length,
        scalar_or_length(state.leaf(history.leaf)?)?,
    );
    let table = terms.variable(terms.sort(value), terms.range(value).clone());
    cycle.histories.push((history, table));
    let last = terms.entry(table, length);
    Some(terms.equal(last, value))
}

/// If no entry exceeds the next, none exceeds a later one. The last two are those that a turn may make the present value.
fn up_to_the_last(terms: &mut Terms, history: History, state: &State, index: Term) -> Vec<Term> {
    let Some(list) = state.list(history.list) else {
        return Vec::new();
    };
    let ends = [list.length, terms.offset(list.length, -1)].into_iter();
    ends.filter_map(|end| ascends(terms, history, state, [index, end]))
        .collect()
}

fn leaves(cycle: &Loop, value: fn(&Variable) -> &Value) -> [Vec<Value>; 2] {
    Side::BOTH.map(|side| cycle.variables_of(side).map(value).cloned().collect())
}

fn entries(table: Term) -> Rc<Sequence> {
    Sequence::new(ZERO, Content::Table(Value::Scalar(table), ZERO))
}

/// Before the first turn.
pub(super) fn first_state(cycle: &Loop) -> State {
    let mut state = State {
        leaves: leaves(cycle, |it| &it.leaf.value),
        histories: Vec::new(),
    };
    for (history, _) in &cycle.histories {
        if let Some(value) = state.leaf(history.leaf).and_then(scalar_or_length) {
            let all = Sequence::new(ZERO, Content::Repeated(Value::Scalar(value)));
            state.histories.push((*history, all));
        }
    }
    state
}

/// At the start of any turn.
pub(super) fn current_state(cycle: &Loop) -> State {
    let histories = cycle
        .histories
        .iter()
        .map(|(history, table)| (*history, entries(*table)));
    State {
        leaves: leaves(cycle, |it| &it.current),
        histories: histories.collect(),
    }
}
