//! What a relation between the variables of twin loops says at the start of a turn.

use std::rc::Rc;

use bils::Int;
use rustc_hash::FxHashMap;

use super::certificate::{Formula, History, LeafId, Relation, Symbol, View};
use super::values::{measure, or_zero, row};
use crate::symbolic::{Sequence, Value};
use crate::term::{Node, Postorder, Sort, TRUE, Term, Terms, ZERO};

pub(super) struct State {
    /// Of each side's loop.
    pub leaves: [Vec<Value>; 2],
    /// Each has an entry at every integer, whatever its length.
    pub histories: Vec<(History, Rc<Sequence>)>,
}

/// Any natural numbers: one for the items of a list, and one for those of a list within an item.
#[derive(Clone, Copy)]
pub(super) struct Indices {
    pub outer: Term,
    pub inner: Term,
}

impl State {
    pub fn leaf(&self, leaf: LeafId) -> Option<&Value> {
        self.leaves[leaf.side].get(leaf.number)
    }

    pub fn list(&self, leaf: LeafId) -> Option<&Rc<Sequence>> {
        self.leaf(leaf)?.sequence()
    }

    fn entry(&self, terms: &mut Terms, history: History, index: Term) -> Option<Term> {
        let (_, entries) = self.histories.iter().find(|it| it.0 == history)?;
        terms.item(entries, index).scalar()
    }
}

impl Relation {
    /// Those that it may speak of.
    pub fn histories(&self) -> Vec<History> {
        match self {
            Relation::Gains { .. } | Relation::View(_) => Vec::new(),
            Relation::Ascends(history) => vec![*history],
            Relation::Formula(Formula { vocabulary, .. }) => {
                let history = |(_, symbol): &(Term, Symbol)| match *symbol {
                    Symbol::History(leaf) => Some(History {
                        list: vocabulary.list,
                        leaf,
                    }),
                    _ => None,
                };
                vocabulary.symbols.iter().filter_map(history).collect()
            }
        }
    }
}

/// What it says without an index, and what it says at these. Nothing if it makes no sense.
pub(super) fn meaning(
    terms: &mut Terms,
    relation: &Relation,
    [first, now]: [&State; 2],
    indices: Indices,
) -> Option<[Term; 2]> {
    match relation {
        Relation::Gains { leaves, ratio } => {
            let [left, right] = [0, 1].map(|side| {
                let [first, now] =
                    [first, now].map(|state| measure(terms, state.leaves[side].get(leaves[side])?));
                Some(terms.subtract(now?, first?))
            });
            let right = terms.combine([(right?, ratio.clone())], Int::ZERO);
            Some([terms.equal(left?, right), TRUE])
        }
        Relation::View(view) => view_at(terms, view, now, indices),
        Relation::Formula(formula) => formula_at(terms, formula, now, indices.outer),
        Relation::Ascends(history) => {
            let following = terms.offset(indices.outer, 1);
            Some([
                TRUE,
                ascends(terms, *history, now, [indices.outer, following])?,
            ])
        }
    }
}

/// That a history is no greater at one index than at another, if they are in order and at most its list's length.
pub(super) fn ascends(
    terms: &mut Terms,
    history: History,
    state: &State,
    indices: [Term; 2],
) -> Option<Term> {
    let [earlier, later] = indices.map(|index| measure_of(terms, state, history, index));
    let length = state.list(history.list)?.length;
    let conditions = [
        terms.at_most(indices[0], indices[1]),
        terms.at_most(indices[1], length),
    ];
    let (are_in_order, ascends) = (terms.all(conditions), terms.at_most(earlier?, later?));
    Some(terms.implies(are_in_order, ascends))
}

fn measure_of(terms: &mut Terms, state: &State, history: History, index: Term) -> Option<Term> {
    let entry = state.entry(terms, history, index)?;
    (terms.sort(entry) == Sort::Int).then_some(entry)
}

fn view_at(
    terms: &mut Terms,
    view: &View,
    state: &State,
    Indices {
        outer: index,
        inner,
    }: Indices,
) -> Option<[Term; 2]> {
    let whole = state.leaves[view.side].get(view.whole)?.sequence()?;
    let others = &state.leaves[view.side.other()];
    let row = row_at(terms, whole, index, inner)?;
    let (mut start, mut conditions) = (ZERO, Vec::new());
    for part in &view.parts {
        let list = others.get(part.leaf)?.sequence()?;
        let (end, offset) = (terms.add(start, list.length), terms.subtract(index, start));
        let from_end = terms.combine([(end, Int::ONE), (index, Int::NEG_ONE)], Int::NEG_ONE);
        let own = row_at(
            terms,
            list,
            if part.is_reversed { from_end } else { offset },
            inner,
        )?;
        let is_inside = terms.is_index(offset, list.length);
        for (a, b) in row.iter().skip(view.column).zip(own) {
            if terms.sort(*a) == terms.sort(b) {
                let is_same = terms.equal(*a, b);
                conditions.push(terms.implies(is_inside, is_same));
            }
        }
        start = end;
    }
    Some([terms.equal(whole.length, start), terms.all(conditions)])
}

/// There are no scalars where the list has no item.
fn row_at(terms: &mut Terms, list: &Sequence, index: Term, inner: Term) -> Option<Vec<Term>> {
    match terms.item(list, index) {
        Value::Void => Some(Vec::new()),
        item => row(terms, &item, inner),
    }
}

fn formula_at(
    terms: &mut Terms,
    Formula { vocabulary, holds }: &Formula,
    state: &State,
    index: Term,
) -> Option<[Term; 2]> {
    let (list, own) = (vocabulary.list, &vocabulary.terms);
    let symbol = |unknown: Term| Some(vocabulary.symbols.iter().find(|it| it.0 == unknown)?.1);
    let (mut values, mut has_index) = (FxHashMap::default(), false);
    for unknown in Postorder::new(own, [*holds]).unknowns(own) {
        let value = match *own.node(unknown) {
            Node::Entry(table, at) => {
                let at = terms.import(own, at, &values)?;
                match symbol(table)? {
                    Symbol::History(leaf) => state.entry(terms, History { list, leaf }, at)?,
                    Symbol::Column(leaf, column) => {
                        let items = state.list(leaf)?;
                        // Outside its list the formula says nothing of an index.
                        let is_inside = if (leaf, at) == (list, index) {
                            TRUE
                        } else {
                            terms.is_index(at, items.length)
                        };
                        match terms.item(items, at) {
                            Value::Void => terms.constant(own.sort(unknown), Int::ZERO),
                            item if item.is_flat() => {
                                or_zero(terms, is_inside, *item.scalars().get(column)?)
                            }
                            _ => return None,
                        }
                    }
                    Symbol::Index | Symbol::Measure(_) => return None,
                }
            }
            _ => match symbol(unknown)? {
                Symbol::Index => {
                    has_index = true;
                    index
                }
                Symbol::Measure(leaf) => measure(terms, state.leaf(leaf)?)?,
                Symbol::Column(..) | Symbol::History(_) => return None,
            },
        };
        values.insert(unknown, value);
    }
    let holds = terms.import(own, *holds, &values)?;
    let is_inside = terms.less(index, state.list(list)?.length);
    match terms.sort(holds) {
        Sort::Bool if has_index => Some([TRUE, terms.implies(is_inside, holds)]),
        Sort::Bool => Some([holds, TRUE]),
        _ => None,
    }
}
