//! What a pure loop has done in all its earlier turns, as facts about every turn `j`.
//!
//! Each variable gets a table of its values, by turn. For `while i < v.len() { s += v[i]; out.push(s); i += 1 }`, in turn `k`:
//!
//! ```text
//! S[0] = first s        S[k] = s
//! for all j < k:        j < v.len(),  S[j + 1] = S[j] + v[j],  out[first out.len() + j] = S[j] + v[j]
//! ```
//!
//! A list needs no table if its earlier items can be told from its present ones, as `edits.rs` does. Whatever depends on
//! another unknown of the turn, such as an inner loop's, is left out.

mod edits;

use rustc_hash::FxHashMap;
use side::Side;

use super::entail::{Logic, Reach};
use super::loops::{Loop, Variable};
use super::universals::{entries, lowest_entries, with_value};
use super::values::scalar_or_length;
use super::walk::Walk;
use crate::symbolic::Value;
use crate::term::{Node, Postorder, Range, Sort, Term, Terms, ZERO};
use edits::{Edit, List};

/// The terms in it speak of the turn `turn`, a variable that is in no fact.
pub(super) struct Summary {
    pub side: Side,
    /// Where its facts hold: at the start of a turn, and past the last one.
    pub within: Reach,
    pub past: Reach,
    /// The number of the present turn.
    pub turns: Term,
    pub turn: Term,
    /// The tests by which a turn jumps back.
    pub goes_on: Term,
    pub series: Vec<Series>,
    /// The items that a turn reads of the lists that the loop writes.
    pub items: Vec<Term>,
    /// The lists that only grow, by their columns and their length.
    pub outputs: Vec<(Vec<Term>, Term)>,
    /// The entries that a turn reads or writes.
    pub accesses: Vec<Term>,
}

/// A scalar variable or a length, of which the number of turns does not tell the value.
pub(super) struct Series {
    pub leaf: usize,
    pub first: Term,
    pub value: Term,
    pub next: Option<Term>,
}

/// Takes terms about the present turn to an earlier one.
struct Past {
    turns: Term,
    turn: Term,
    /// For each unknown that has a table, its entry.
    scalars: FxHashMap<Term, Term>,
    lists: Vec<List>,
}

/// With its facts, for the loop that the walk has just been through. `next` holds the leaves with which it jumps back.
pub(super) fn summarise(
    logic: &mut Logic,
    walk: &Walk,
    cycle: &Loop,
    [entry, back]: [&Reach; 2],
    next: &[Value],
) -> (Summary, Vec<Term>) {
    let side = walk.subject.side;
    let (turns, turn) = (cycle.turns, logic.terms.variable(Sort::Int, Range::NATURAL));
    let variables = Vec::from_iter(cycle.variables_of(side).zip(next));
    let mut past = Past {
        turns,
        turn,
        scalars: FxHashMap::from_iter([(turns, turn)]),
        lists: Vec::new(),
    };
    let mut series = Vec::new();
    for (variable, next) in &variables {
        series.extend(past.add_table(&mut logic.terms, variable, next));
    }
    for (variable, next) in &variables {
        let list = List::new(logic, (&walk.record, back), &past, variable, next);
        past.lists.extend(list);
    }

    let terms = &mut logic.terms;
    let goes_back = walk.record.condition(terms, entry, back);
    let mut step = terms.conjuncts(goes_back);
    step = step
        .into_iter()
        .filter_map(|it| past.earlier(terms, it))
        .collect();
    // No entry calls for the turn before the present one, which tells where the loop stops.
    let tests = Vec::from_iter(
        back.path
            .iter()
            .filter_map(|test| past.earlier(terms, *test)),
    );
    let (tests, before) = (terms.all(tests), terms.offset(turns, -1));
    let (is_first, went_back) = (
        terms.equal(turns, ZERO),
        with_value(terms, tests, turn, before),
    );
    let mut facts = vec![terms.or(is_first, went_back)];
    for (current, series) in &mut series {
        let following = terms.offset(turn, 1);
        let [first, present, following] =
            [ZERO, turns, following].map(|at| with_value(terms, series.value, turn, at));
        facts.extend([
            terms.equal(first, series.first),
            terms.equal(present, *current),
        ]);
        series.next = series.next.and_then(|next| past.earlier(terms, next));
        step.extend(series.next.map(|next| terms.equal(following, next)));
    }
    let (mut read, mut written, mut definitions) = (step.clone(), Vec::new(), Vec::new());
    for list in &past.lists {
        for (entry, is_written, value) in list.writes(terms, &past) {
            let is_equal = terms.equal(entry, value);
            definitions.push(terms.implies(is_written, is_equal));
            read.push(value);
            written.push(entry);
        }
    }
    let accesses = [lowest_entries(terms, &read), written.clone()].concat();
    // An item is asked for by itself, or by the length that its list had then.
    written.extend(entries(terms, &written));
    let is_earlier = terms.less(turn, turns);
    for (formulas, triggers) in [(step, &accesses), (definitions, &written)] {
        let holds = terms.all(formulas);
        let holds = terms.implies(is_earlier, holds);
        facts.push(logic.universals.for_all_with(terms, turn, holds, triggers));
    }
    for list in &past.lists {
        let index = terms.variable(Sort::Int, Range::NATURAL);
        let (is_kept, triggers) = list.kept(terms, turns, index);
        facts.push(
            logic
                .universals
                .for_all_with(terms, index, is_kept, &triggers),
        );
    }

    let summary = Summary {
        side,
        within: Reach {
            events: entry.events + 1,
            ..entry.clone()
        },
        past: Reach {
            events: walk.reach().events,
            ..entry.clone()
        },
        turns,
        turn,
        goes_on: tests,
        series: series.into_iter().map(|(_, series)| series).collect(),
        items: past.items(terms, &read),
        outputs: past.outputs(terms),
        accesses,
    };
    (summary, facts)
}

impl Past {
    /// If the variable is a new unknown: that, and its series, whose `next` is still about the present turn.
    fn add_table(
        &mut self,
        terms: &mut Terms,
        variable: &Variable,
        next: &Value,
    ) -> Option<(Term, Series)> {
        let (first, current) = (
            scalar_or_length(&variable.leaf.value)?,
            scalar_or_length(&variable.current)?,
        );
        if !self.is_new(terms, current) || self.scalars.contains_key(&current) {
            return None;
        }
        let table = terms.variable(terms.sort(current), terms.range(current).clone());
        let value = terms.entry(table, self.turn);
        self.scalars.insert(current, value);
        let series = Series {
            leaf: variable.member.leaf,
            first,
            value,
            next: scalar_or_length(next),
        };
        Some((current, series))
    }

    /// An unknown from before the loop is older than its number of turns.
    fn is_new(&self, terms: &Terms, term: Term) -> bool {
        term > self.turns && matches!(terms.node(term), Node::Variable(_))
    }

    fn list_with(&self, column: Term) -> Option<&List> {
        self.lists
            .iter()
            .find(|list| list.columns.contains(&column))
    }

    /// Nothing if the term holds an unknown whose earlier values are lost.
    fn earlier(&self, terms: &mut Terms, term: Term) -> Option<Term> {
        let postorder = Postorder::new(terms, [term]);
        let mut rebuilt: Vec<Term> = Vec::new();
        for &part in &postorder.nodes {
            let of = |part: &Term| rebuilt[postorder.position(*part)];
            let earlier = match *terms.node(part) {
                Node::Variable(_) if part >= self.turns => *self.scalars.get(&part)?,
                Node::Entry(column, index) if column > self.turns => self
                    .list_with(column)?
                    .earlier(terms, self, column, of(&index))?,
                _ => terms.rebuild(part, of),
            };
            rebuilt.push(earlier);
        }
        rebuilt.pop()
    }

    fn items(&self, terms: &mut Terms, read: &[Term]) -> Vec<Term> {
        let mut items = entries(terms, read);
        items.retain(|item| matches!(terms.node(*item), Node::Entry(column, _) if self.list_with(*column).is_some()));
        items
    }

    fn outputs(&self, terms: &mut Terms) -> Vec<(Vec<Term>, Term)> {
        let growing = self
            .lists
            .iter()
            .filter(|it| it.is_flat && matches!(it.edit, Edit::Appends(_)));
        growing
            .filter_map(|list| Some((list.columns.clone(), self.earlier(terms, list.length)?)))
            .collect()
    }
}
