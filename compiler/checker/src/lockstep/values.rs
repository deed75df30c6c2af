//! Symbolic values by their types. A function or a cell is an integer that names it, and a long array is a list.

use bils::Int;
use ir::Type;

use super::bounds::Bounds;
use crate::symbolic::{Content, Sequence, Value};
use crate::term::{FALSE, Range, Sort, Term, Terms, ZERO};

pub(super) const LONGEST_TUPLE: usize = 8;

/// The item and the length, if it is an array that is held as a list.
pub(super) fn as_long_array(ty: &Type) -> Option<(&Type, usize)> {
    match ty {
        Type::Array(item, length) if *length > LONGEST_TUPLE => Some((item, *length)),
        _ => None,
    }
}

/// The types of its parts, if it is held as a tuple.
pub(super) fn parts(ty: &Type) -> Option<Vec<&Type>> {
    match ty {
        Type::Tuple(parts) => Some(parts.iter().collect()),
        Type::Array(item, length) if *length <= LONGEST_TUPLE => Some(vec![item; *length]),
        _ => None,
    }
}

/// Any value of the type within the bounds.
pub(super) fn fresh(terms: &mut Terms, ty: &Type, bounds: &Bounds) -> Value {
    unknown(terms, ty, bounds, false)
}

/// Within a list each unknown is a column, and an inner list a stretch of one table.
fn unknown(terms: &mut Terms, ty: &Type, bounds: &Bounds, is_row: bool) -> Value {
    if let Some(parts) = parts(ty) {
        let parts = parts.into_iter().enumerate();
        return Value::Tuple(
            parts
                .map(|(index, part)| unknown(terms, part, &bounds.part(index), is_row))
                .collect(),
        );
    }
    match ty {
        Type::Unit | Type::Tuple(_) => Value::Unit,
        Type::Bool => {
            Value::Scalar(terms.variable(Sort::Bool, bounds.range().meet(&Range::new(0, 1))))
        }
        Type::Int => Value::Scalar(terms.variable(Sort::Int, bounds.range())),
        Type::Function | Type::Cell => Value::Scalar(terms.unknown(Sort::Int)),
        Type::List(item) | Type::Array(item, _) => {
            let row = unknown(terms, item, &bounds.item(), true);
            let length = match as_long_array(ty) {
                Some((_, length)) => terms.int(length),
                None => terms.any_length(&row),
            };
            if is_row {
                terms.stretch(row, length)
            } else {
                Value::Sequence(Sequence::new(length, Content::Table(row, ZERO)))
            }
        }
    }
}

/// An integer, or a list's length.
pub(super) fn measure(terms: &Terms, value: &Value) -> Option<Term> {
    match value {
        Value::Scalar(term) if terms.sort(*term) == Sort::Int => Some(*term),
        Value::Sequence(list) => Some(list.length),
        _ => None,
    }
}

/// That two values of one type are equal, though a run may not have got to where one of them is made.
///
/// A list may then be longer than the items that it holds, so they are not compared one by one. `Void` equals nothing, so a
/// goal about one holds only where no run gets. Lists are compared at a new unknown index, so this serves only as a goal or a fact,
/// and never as a condition.
pub(super) fn equality(terms: &mut Terms, a: &Value, b: &Value) -> Term {
    let conditions = match (a, b) {
        (Value::Void, _) | (_, Value::Void) => vec![FALSE],
        _ if a.is(b) => Vec::new(),
        (Value::Scalar(a), Value::Scalar(b)) => vec![terms.equal(*a, *b)],
        (Value::Tuple(a), Value::Tuple(b)) => {
            let parts = a.iter().zip(b.iter());
            parts.map(|(a, b)| equality(terms, a, b)).collect()
        }
        (Value::Sequence(a), Value::Sequence(b)) => vec![same_lists(terms, [a, b], |item| item)],
        _ => vec![FALSE],
    };
    terms.all(conditions)
}

/// The same for two lists, as far as one part of their items goes.
pub(super) fn same_lists(
    terms: &mut Terms,
    lists: [&Sequence; 2],
    part: fn(Value) -> Value,
) -> Term {
    let index = terms.variable(Sort::Int, Range::NATURAL);
    let is_inside = terms.less(index, lists[0].length);
    let [a, b] = lists.map(|list| part(terms.item(list, index)));
    let same_item = equality(terms, &a, &b);
    let conditions = [
        terms.equal(lists[0].length, lists[1].length),
        terms.implies(is_inside, same_item),
    ];
    terms.all(conditions)
}

/// The scalars of an item. A list within it is told by its length and by what it holds at `inner`, or else zeros.
///
/// So two items are equal if these are for every `inner`. Nothing if lists nest deeper, or one has no item to tell its form by.
pub(super) fn row(terms: &mut Terms, item: &Value, inner: Term) -> Option<Vec<Term>> {
    match item {
        Value::Tuple(parts) => {
            let rows = parts.iter().map(|part| row(terms, part, inner));
            Some(rows.collect::<Option<Vec<_>>>()?.concat())
        }
        Value::Sequence(list) => {
            let (is_inside, own) = (terms.less(inner, list.length), terms.item(list, inner));
            if !own.is_flat() {
                return None;
            }
            let scalars = own.scalars().into_iter();
            let scalars = scalars.map(|scalar| or_zero(terms, is_inside, scalar));
            Some([list.length].into_iter().chain(scalars).collect())
        }
        _ => item.is_flat().then(|| item.scalars()),
    }
}

/// The scalar where the condition holds, and elsewhere 0 or false.
pub(super) fn or_zero(terms: &mut Terms, condition: Term, scalar: Term) -> Term {
    let zero = terms.constant(terms.sort(scalar), Int::ZERO);
    terms.ite(condition, scalar, zero)
}

/// A scalar, or a list's length.
pub(super) fn scalar_or_length(value: &Value) -> Option<Term> {
    value.scalar().or(value.sequence().map(|list| list.length))
}

pub(super) fn with_length(list: &Sequence, length: Term) -> Value {
    Value::Sequence(Sequence::new(length, list.content.clone()))
}

/// A part of a value that is no tuple.
#[derive(Clone)]
pub(super) struct Leaf {
    pub value: Value,
    pub ty: Type,
    pub bounds: Bounds,
    /// Which of several values it is part of, and the indices that lead to it there.
    pub path: Vec<usize>,
}

/// A value with what is known of all that its register may hold.
#[derive(Clone)]
pub(super) struct Typed<'a> {
    pub value: Value,
    pub ty: &'a Type,
    pub bounds: &'a Bounds,
}

pub(super) fn with_values<'a>(models: &[Typed<'a>], values: Vec<Value>) -> Vec<Typed<'a>> {
    let pairs = models.iter().zip(values);
    pairs
        .map(|(model, value)| Typed { value, ..*model })
        .collect()
}

pub(super) fn leaves(values: &[Typed]) -> Vec<Leaf> {
    fn add(leaf: Leaf, leaves: &mut Vec<Leaf>) {
        let Some(types) = parts(&leaf.ty) else {
            return leaves.push(leaf);
        };
        for (index, ty) in types.into_iter().enumerate() {
            let value = leaf
                .value
                .parts()
                .map_or(Value::Void, |parts| parts[index].clone());
            add(
                Leaf {
                    value,
                    ty: ty.clone(),
                    bounds: leaf.bounds.part(index),
                    path: [&leaf.path[..], &[index]].concat(),
                },
                leaves,
            );
        }
    }
    let mut leaves = Vec::new();
    for (position, Typed { value, ty, bounds }) in values.iter().cloned().enumerate() {
        add(
            Leaf {
                value,
                ty: ty.clone(),
                bounds: bounds.clone(),
                path: vec![position],
            },
            &mut leaves,
        );
    }
    leaves
}

/// The inverse of [`leaves`].
pub(super) fn assemble(models: &[Typed], leaves: Vec<Value>) -> Vec<Value> {
    fn take(ty: &Type, leaves: &mut impl Iterator<Item = Value>) -> Value {
        match parts(ty) {
            Some(parts) => Value::Tuple(parts.into_iter().map(|part| take(part, leaves)).collect()),
            None => leaves.next().expect("there is a value for each leaf"),
        }
    }
    let mut leaves = leaves.into_iter();
    models
        .iter()
        .map(|model| take(model.ty, &mut leaves))
        .collect()
}
