//! The states of twin loops that relations speak of: their leaves, and the *histories* of those.
//!
//! A history starts with its leaf's first value at every length, and each turn writes the leaf's next value at the next length
//! of its list. After `push(5); push(2); pop(); push(1)` a total has the history `0, 5, 6`. That `total[j + 1] = total[j] +
//! items[j]` for each item then says that the total is a sum, and a `pop` keeps that true. No program reads a history, so it
//! can change no run.

use std::rc::Rc;

use side::Side;

use super::Kernel;
use crate::lockstep::cases;
use crate::lockstep::certificate::History;
use crate::lockstep::entail::Position;
use crate::lockstep::loops::{Loop, Variable};
use crate::lockstep::relations::{State, ascends};
use crate::lockstep::values::scalar_or_length;
use crate::symbolic::{Content, Sequence, Value};
use crate::term::{TRUE, Term, Terms, ZERO};

impl Kernel<'_, '_, '_> {
    /// The state after a turn that jumps back with these leaves, and what is shown of it at the positions.
    pub(super) fn next_state(
        &mut self,
        cycle: &Loop,
        leaves: [Vec<Value>; 2],
        positions: &[Position],
    ) -> (State, Term) {
        let (current, mut known) = (current_state(cycle), TRUE);
        let mut state = State {
            leaves,
            histories: Vec::new(),
        };
        for &(history, table) in &cycle.histories {
            let lists = current.list(history.list).zip(state.list(history.list));
            let value = state.leaf(history.leaf).and_then(scalar_or_length);
            let Some(((old, new), value)) = lists.zip(value) else {
                continue;
            };
            let terms = &mut self.logic.terms;
            let latest = terms.list(vec![Value::Scalar(value)]);
            let mut content = Content::Overlay(entries(table), new.length, latest);

            // A turn that adds no item mostly writes what is there already, or at least one that removes some does. Once that is
            // shown, the rest is much simpler.
            let entry = terms.entry(table, new.length);
            let is_there = terms.equal(entry, value);
            for turns in [
                terms.at_most(new.length, old.length),
                terms.less(new.length, old.length),
            ] {
                let (is_kept, indices) = (
                    self.logic.terms.implies(turns, is_there),
                    self.any_indices(),
                );
                if cases::proves(&mut self.logic, positions, is_kept, indices) {
                    content = Content::Either(turns, entries(table), Sequence::new(ZERO, content));
                    known = self.logic.terms.and(known, is_kept);
                    break;
                }
            }
            state
                .histories
                .push((history, Sequence::new(ZERO, content)));
        }
        (state, known)
    }
}

/// Gives the loop a table for the history, if it has none. The fact is that its last entry is the leaf's present value.
pub(super) fn add_history(terms: &mut Terms, cycle: &mut Loop, history: History) -> Option<Term> {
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
pub(super) fn up_to_the_last(
    terms: &mut Terms,
    history: History,
    state: &State,
    index: Term,
) -> Vec<Term> {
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
