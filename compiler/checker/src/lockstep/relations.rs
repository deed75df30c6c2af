//! What a relation between the variables of twin loops says at the start of a turn.

use bils::Int;

use super::certificate::{ItemRule, Relation, View};
use super::values::measure;
use crate::symbolic::{Sequence, Value};
use crate::term::{Sort, TRUE, Term, Terms, ZERO};

/// The leaves of each side's loop.
pub(super) type State = [Vec<Value>; 2];

/// What it says without an index, and what it says at `index`, which is any natural number. Nothing if it makes no sense.
pub(super) fn meaning(
    terms: &mut Terms,
    relation: &Relation,
    [first, now]: [&State; 2],
    index: Term,
) -> Option<[Term; 2]> {
    match relation {
        Relation::Gains { leaves, ratio } => {
            let [left, right] = [0, 1].map(|side| {
                let [first, now] =
                    [first, now].map(|state| measure(terms, state[side].get(leaves[side])?));
                Some(terms.subtract(now?, first?))
            });
            let right = terms.combine([(right?, ratio.clone())], Int::ZERO);
            Some([terms.equal(left?, right), TRUE])
        }
        Relation::View(view) => view_at(terms, view, now, index),
        Relation::Items(rule) => Some([TRUE, rule_at(terms, rule, now, index)?]),
    }
}

fn view_at(terms: &mut Terms, view: &View, state: &State, index: Term) -> Option<[Term; 2]> {
    let whole = state[view.side].get(view.whole)?.sequence()?;
    let others = &state[view.side.other()];
    let row = row_at(terms, whole, index)?;
    let (mut start, mut conditions) = (ZERO, Vec::new());
    for part in &view.parts {
        let list = others.get(part.leaf)?.sequence()?;
        let (end, offset) = (terms.add(start, list.length), terms.subtract(index, start));
        let from_end = terms.combine([(end, Int::ONE), (index, Int::NEG_ONE)], Int::NEG_ONE);
        let own = row_at(
            terms,
            list,
            if part.is_reversed { from_end } else { offset },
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

fn rule_at(terms: &mut Terms, rule: &ItemRule, state: &State, index: Term) -> Option<Term> {
    let list = state[rule.side].get(rule.leaf)?.sequence()?;
    let row = row_at(terms, list, index)?;
    if row.is_empty() {
        return Some(TRUE);
    }
    let columns = rule.columns.iter().copied().zip(row).collect();
    let holds = terms.import(&rule.terms, rule.holds, &columns)?;
    let is_inside = terms.less(index, list.length);
    (terms.sort(holds) == Sort::Bool).then(|| terms.implies(is_inside, holds))
}

/// The scalars of an item. There are none where the list has no item, and nothing for one that holds a list.
fn row_at(terms: &mut Terms, list: &Sequence, index: Term) -> Option<Vec<Term>> {
    match terms.item(list, index) {
        Value::Void => Some(Vec::new()),
        item => item.is_flat().then(|| item.scalars()),
    }
}
