//! Guesses how variables of twin loops are related, where they do not simply go together.

use std::rc::Rc;

use ir::Type;
use rustc_hash::FxHashMap;
use side::Side;

use crate::lockstep::certificate::{Formula, LeafId, Part, Relation, Symbol, View, Vocabulary};
use crate::lockstep::kernel::Varying;
use crate::lockstep::values::parts;
use crate::symbolic::{Content, Sequence};
use crate::term::{Node, Range, Sort, Terms};

/// Of a side's variables, so many are looked at.
const MOST_VARIABLES: usize = 3;
/// A list that was made in more steps is not searched for its new items.
const DEEPEST: usize = 8;

pub(super) fn between(variables: &[Varying]) -> Vec<Relation> {
    let [mut left, mut right] = Side::BOTH.map(|side| {
        let is_own = |it: &&Varying| it.side == side && matches!(it.ty, Type::Int | Type::List(_));
        let (shared, lone): (Vec<_>, Vec<_>) =
            variables.iter().filter(is_own).partition(|it| it.is_shared);
        Vec::from_iter(lone.into_iter().chain(shared).take(MOST_VARIABLES))
    });
    let mut relations = Vec::new();
    for own in &left {
        for other in right
            .iter()
            .filter(|other| !(own.is_shared && other.is_shared))
        {
            let leaves = [own.leaf, other.leaf];
            relations.extend([1, -1].map(|ratio| Relation::Gains {
                leaves,
                ratio: ratio.into(),
            }));
        }
    }
    left.retain(|it| !it.is_shared);
    right.retain(|it| !it.is_shared);
    for (wholes, others) in [(&left, &right), (&right, &left)] {
        for whole in wholes {
            relations.extend(views(whole, others).into_iter().map(Relation::View));
        }
    }
    relations
}

/// A list as another in reverse, as two others one after the other, or as pairs whose parts are kept in lists of their own.
fn views(whole: &Varying, others: &[&Varying]) -> Vec<View> {
    let Type::List(item) = &whole.ty else {
        return Vec::new();
    };
    let lists_of = |item: &Type| {
        let lists = others
            .iter()
            .filter(|it| matches!(&it.ty, Type::List(own) if **own == *item));
        let both_ways = |it: &&Varying| {
            [false, true].map(|is_reversed| Part {
                leaf: it.leaf,
                is_reversed,
            })
        };
        Vec::from_iter(lists.flat_map(both_ways))
    };
    let view = |column, parts| View {
        side: whole.side,
        whole: whole.leaf,
        column,
        parts,
    };
    let (mut views, alike) = (Vec::new(), lists_of(item));
    for first in &alike {
        if first.is_reversed && whole.side == Side::Left {
            views.push(view(0, vec![*first]));
        }
        let seconds = alike.iter().filter(|second| second.leaf != first.leaf);
        views.extend(seconds.map(|second| view(0, vec![*first, *second])));
    }
    let mut column = 0;
    for ty in parts(item).unwrap_or_default() {
        let forwards = lists_of(ty).into_iter().filter(|it| !it.is_reversed);
        views.extend(forwards.map(|part| view(column, vec![part])));
        column += width(ty);
    }
    views
}

fn width(ty: &Type) -> usize {
    match parts(ty) {
        Some(parts) => parts.into_iter().map(width).sum(),
        None if let Type::List(item) = ty => 1 + width(item),
        None => usize::from(*ty != Type::Unit),
    }
}

/// Where a turn adds an item of which one part is computed from the others, as a memo does, that all items are so.
pub(super) fn of_items(terms: &Terms, leaf: LeafId, list: &Sequence) -> Option<Formula> {
    if list.depth > DEEPEST {
        return None;
    }
    let row = match &list.content {
        Content::Items(items)
            if let [item] = &items[..]
                && item.is_flat() =>
        {
            item.scalars()
        }
        Content::Overlay(a, _, b) | Content::Either(_, a, b) => {
            return of_items(terms, leaf, b).or_else(|| of_items(terms, leaf, a));
        }
        _ => return None,
    };
    let mut own = Terms::default();
    let index = own.variable(Sort::Int, Range::NATURAL);
    let (mut symbols, mut columns) = (vec![(index, Symbol::Index)], Vec::new());
    for (column, value) in row.iter().enumerate() {
        let table = own.unknown(terms.sort(*value));
        symbols.push((table, Symbol::Column(leaf, column)));
        columns.push(own.entry(table, index));
    }
    let is_given = |(value, _): &(_, _)| terms.node(*value).is_unknown();
    let given: FxHashMap<_, _> = row
        .iter()
        .copied()
        .zip(columns.iter().copied())
        .filter(is_given)
        .collect();
    let mut equations = Vec::new();
    for (value, column) in row.iter().zip(&columns) {
        let is_computed =
            !matches!(terms.node(*value), Node::Constant(..)) && !given.contains_key(value);
        if is_computed {
            equations.extend(
                own.import(terms, *value, &given)
                    .map(|value| own.equal(*column, value)),
            );
        }
    }
    (!equations.is_empty()).then(|| Formula {
        holds: own.all(equations),
        vocabulary: Rc::new(Vocabulary {
            list: leaf,
            terms: own,
            symbols,
        }),
    })
}
