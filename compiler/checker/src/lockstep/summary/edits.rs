//! The ways of changing a list in a loop that leave its earlier items to be told from its first and its present ones.

use std::rc::Rc;

use bils::Int;

use super::Past;
use crate::lockstep::entail::{Logic, Position};
use crate::lockstep::loops::Variable;
use crate::lockstep::universals::{entries, split};
use crate::lockstep::values::{equality, row};
use crate::symbolic::{Content, Sequence, Value};
use crate::term::{FALSE, ONE, Range, Sort, Term, Terms, ZERO};

/// What is appended in one turn is known up to here, which is enough for a character.
const LONGEST_APPENDED: usize = 4;
const MOST_CURSORS: usize = 2;

/// What each turn does.
pub(super) enum Edit {
    /// It writes at most at these places, and no earlier turn has written there.
    Writes(Vec<Cursor>),
    /// It adds items at the end. So many of them are described.
    Appends(usize),
    /// It removes so many from the front, and any from the back.
    Drops(usize),
}

/// An index that is `first + step * turn`.
#[derive(PartialEq)]
pub(super) struct Cursor {
    first: Term,
    step: Int,
}

/// A list that is an unknown table in the present turn. If its items hold lists, they are only added or removed.
pub(super) struct List {
    pub edit: Edit,
    pub columns: Vec<Term>,
    pub length: Term,
    pub is_flat: bool,
    /// The index at which the lists within an item are read.
    inner: Term,
    current: Rc<Sequence>,
    first: Rc<Sequence>,
    next: Rc<Sequence>,
}

impl List {
    /// Nothing unless each turn that jumps back is shown to make one kind of edit.
    pub fn new(
        logic: &mut Logic,
        back: Position,
        past: &Past,
        variable: &Variable,
        next: &Value,
    ) -> Option<List> {
        let (current, next) = (variable.current.sequence()?, next.sequence()?);
        let (row, ZERO) = current.table()? else {
            return None;
        };
        let columns = Vec::from_iter(columns(row).into_iter().map(|it| it.table));
        let is_own =
            |column: &Term| past.is_new(&logic.terms, *column) && past.list_with(*column).is_none();
        let is_known = |column: &Term| logic.terms.value(*column).is_some();
        if !columns.iter().any(is_own) || !columns.iter().all(|it| is_own(it) || is_known(it)) {
            return None;
        }
        let mut cursors = Vec::new();
        add_cursors(&mut logic.terms, past, next, &mut cursors);
        let edits = [
            Edit::Writes(cursors),
            Edit::Appends(1),
            Edit::Drops(0),
            Edit::Drops(1),
            Edit::Appends(LONGEST_APPENDED),
        ];
        let is_flat = row.is_flat();
        let edit = edits.into_iter().skip(usize::from(!is_flat)).find(|edit| {
            let goal = edit.is_made(&mut logic.terms, past.turns, current, next);
            logic.proves(&[back], goal)
        })?;
        logic.has_inner_facts |= !is_flat;
        Some(List {
            edit,
            columns,
            length: current.length,
            is_flat,
            inner: logic.inner,
            current: current.clone(),
            first: variable.leaf.value.sequence()?.clone(),
            next: next.clone(),
        })
    }

    /// What a column held at an index in the earlier turn.
    pub fn earlier(
        &self,
        terms: &mut Terms,
        past: &Past,
        column: Term,
        index: Term,
    ) -> Option<Term> {
        let position = self.columns.iter().position(|it| *it == column)?;
        let present = terms.entry(column, index);
        Some(match &self.edit {
            Edit::Writes(cursors) => {
                let is_written_since = is_written(terms, cursors, [past.turn, past.turns], index);
                let first = self.row(terms, &self.first, index)?[position];
                terms.ite(is_written_since, first, present)
            }
            Edit::Appends(_) => present,
            // The earlier list was a part of the first, so it may be taken to lie in that one's tables.
            Edit::Drops(count) if !self.is_flat => {
                let (row, offset) = self.first.table()?;
                let Column { table, is_inner } = *columns(row).get(position)?;
                let outer = shifted(terms, index, past.turn, *count);
                let outer = terms.add(outer, offset);
                terms.entry(table, if is_inner { index } else { outer })
            }
            Edit::Drops(count) => {
                let index = shifted(terms, index, past.turn, *count);
                self.row(terms, &self.first, index)?[position]
            }
        })
    }

    /// The present entries that the earlier turn may have written, each with the condition and the value.
    pub fn writes(&self, terms: &mut Terms, past: &Past) -> Vec<(Term, Term, Term)> {
        let indices: Vec<Term> = match &self.edit {
            Edit::Writes(cursors) => cursors.iter().map(|it| it.at(terms, past.turns)).collect(),
            Edit::Appends(most) => (0..*most).map(|it| terms.offset(self.length, it)).collect(),
            Edit::Drops(_) => Vec::new(),
        };
        let mut writes = Vec::new();
        for index in indices {
            let is_inside = terms.is_index(index, self.next.length);
            let values = self.row(terms, &self.next, index).unwrap_or_default();
            let [Some(index), Some(is_inside)] =
                [index, is_inside].map(|term| past.earlier(terms, term))
            else {
                continue;
            };
            let entries = self.row(terms, &self.current, index).unwrap_or_default();
            for (entry, value) in entries.into_iter().zip(values) {
                writes.extend(
                    past.earlier(terms, value)
                        .map(|value| (entry, is_inside, value)),
                );
            }
        }
        writes
    }

    /// That the present item at an index is one of the first list's, if no turn has written it. With its entries.
    pub fn kept(&self, terms: &mut Terms, turns: Term, index: Term) -> (Term, Vec<Term>) {
        let is_inside = terms.less(index, self.length);
        let (is_kept, source) = match &self.edit {
            Edit::Writes(cursors) => {
                let is_written = is_written(terms, cursors, [ZERO, turns], index);
                (terms.unless(is_inside, is_written), index)
            }
            Edit::Appends(_) => (terms.less(index, self.first.length), index),
            Edit::Drops(count) => (is_inside, shifted(terms, index, turns, *count)),
        };
        let present = self.row(terms, &self.current, index).unwrap_or_default();
        let first = self.row(terms, &self.first, source).unwrap_or_default();
        let equations = Vec::from_iter(present.iter().zip(first).map(|(a, b)| terms.equal(*a, b)));
        let are_equal = terms.all(equations);
        (terms.implies(is_kept, are_equal), entries(terms, &present))
    }

    /// Nothing if the list has no item there.
    fn row(&self, terms: &mut Terms, list: &Sequence, index: Term) -> Option<Vec<Term>> {
        let item = terms.item(list, index);
        row(terms, &item, self.inner)
    }
}

/// A table that a list reads.
#[derive(Clone, Copy)]
struct Column {
    table: Term,
    /// Whether it belongs to a list within the items, and so is not read at their index.
    is_inner: bool,
}

fn columns(row: &Value) -> Vec<Column> {
    let outer = |table| Column {
        table,
        is_inner: false,
    };
    match row {
        Value::Scalar(table) => vec![outer(*table)],
        Value::Tuple(parts) => parts.iter().flat_map(columns).collect(),
        Value::Sequence(list) => {
            let (inner, offset) = list.table().expect("a list within a row is a stretch");
            let inner = columns(inner).into_iter().map(|it| Column {
                is_inner: true,
                ..it
            });
            inner.chain([list.length, offset].map(outer)).collect()
        }
        _ => Vec::new(),
    }
}

impl Edit {
    /// That turn `turn` takes one list to the other by this edit.
    fn is_made(&self, terms: &mut Terms, turn: Term, current: &Sequence, next: &Sequence) -> Term {
        let index = terms.variable(Sort::Int, Range::NATURAL);
        let (mut conditions, mut source) = (Vec::new(), index);
        let is_kept = match self {
            Edit::Writes(cursors) => {
                conditions.push(terms.equal(next.length, current.length));
                for cursor in cursors {
                    let place = cursor.at(terms, turn);
                    let is_repeated = is_written(terms, cursors, [ZERO, turn], place);
                    conditions.push(terms.not(is_repeated));
                }
                let turns = [turn, terms.offset(turn, 1)];
                let (is_inside, is_written) = (
                    terms.less(index, next.length),
                    is_written(terms, cursors, turns, index),
                );
                terms.unless(is_inside, is_written)
            }
            Edit::Appends(most) => {
                conditions.push(terms.at_most(current.length, next.length));
                if *most < LONGEST_APPENDED {
                    let longest = terms.offset(current.length, *most);
                    conditions.push(terms.at_most(next.length, longest));
                }
                terms.less(index, current.length)
            }
            Edit::Drops(count) => {
                let end = terms.offset(next.length, *count);
                conditions.push(terms.at_most(end, current.length));
                source = terms.offset(index, *count);
                terms.less(index, next.length)
            }
        };
        if conditions.contains(&FALSE) {
            return FALSE;
        }
        let (new, old) = (terms.item(next, index), terms.item(current, source));
        let is_same = equality(terms, &new, &old);
        conditions.push(terms.implies(is_kept, is_same));
        terms.all(conditions)
    }
}

impl Cursor {
    fn at(&self, terms: &mut Terms, turn: Term) -> Term {
        terms.combine(
            [(self.first, Int::ONE), (turn, self.step.clone())],
            Int::ZERO,
        )
    }
}

/// That a cursor is at the index in one of the turns `from..to`.
fn is_written(terms: &mut Terms, cursors: &[Cursor], [from, to]: [Term; 2], index: Term) -> Term {
    let mut is_written = FALSE;
    for cursor in cursors {
        let distance = terms.subtract(index, cursor.first);
        let turn = terms.scale(distance, cursor.step.clone());
        let (is_later, is_earlier) = (terms.at_most(from, turn), terms.less(turn, to));
        let is_between = terms.and(is_later, is_earlier);
        is_written = terms.or(is_written, is_between);
    }
    is_written
}

fn shifted(terms: &mut Terms, index: Term, turns: Term, count: usize) -> Term {
    terms.combine([(index, Int::ONE), (turns, count.into())], Int::ZERO)
}

/// The places at which a turn is seen to write single items, as far as they move by one.
fn add_cursors(terms: &mut Terms, past: &Past, list: &Sequence, cursors: &mut Vec<Cursor>) {
    match &list.content {
        _ if cursors.len() == MOST_CURSORS || list.depth > 4 * MOST_CURSORS => {}
        Content::Overlay(under, index, over) if over.length == ONE => {
            if let Some((first, step)) = split(terms, *index, past.turns) {
                // Whatever changes from turn to turn is another term in the earlier turn.
                let is_fixed = past.earlier(terms, first) == Some(first);
                let cursor = Cursor { first, step };
                if is_fixed && !cursors.contains(&cursor) {
                    cursors.push(cursor);
                }
            }
            add_cursors(terms, past, under, cursors);
        }
        Content::Either(_, a, b) => {
            add_cursors(terms, past, a, cursors);
            add_cursors(terms, past, b, cursors);
        }
        _ => {}
    }
}
