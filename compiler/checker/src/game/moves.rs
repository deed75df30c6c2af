//! Comparing the two sides' moves, and noting the functions that they hand over.

use bils::Type;

use super::{Known, Threads};
use crate::symbolic::{Action, Thread, Value};
use crate::term::{FALSE, Range, Sort, TRUE, Term, Terms};

/// Where two returns, two calls of the caller's functions, or two endings look the same, and come
/// after the same text.
///
/// Long lists are compared at one new, unknown index. So the moves differ exactly where the formula
/// is false for some value of that index, and wherever they agree it is true.
pub(crate) fn agreement(terms: &mut Terms, left: &Thread, right: &Thread) -> Term {
    let same_move = match (&left.action, &right.action) {
        (Action::Return(a), Action::Return(b)) => same_values(terms, a, b),
        (Action::Call(f, a), Action::Call(g, b)) if f.is(g) => same_values(terms, a, b),
        (Action::End(a), Action::End(b)) if a == b => TRUE,
        _ => return FALSE,
    };
    let same_text = same_output(terms, left, right);
    terms.and(same_move, same_text)
}

/// Like [`agreement`], for the text alone.
pub(crate) fn same_output(terms: &mut Terms, left: &Thread, right: &Thread) -> Term {
    if left.output.is_empty() && right.output.is_empty() {
        return TRUE;
    }
    let (left, right) = (left.output.text(terms), right.output.text(terms));
    same_values(terms, &left, &right)
}

/// Functions look the same until they are called.
pub(crate) fn same_values(terms: &mut Terms, a: &Value, b: &Value) -> Term {
    let all_same = |terms: &mut Terms, a: &[Value], b: &[Value]| -> Vec<Term> {
        a.iter()
            .zip(b)
            .map(|(a, b)| same_values(terms, a, b))
            .collect()
    };
    let conditions = match (a, b) {
        (Value::Scalar(a), Value::Scalar(b)) => vec![terms.equal(*a, *b)],
        (Value::Tuple(a), Value::Tuple(b)) => all_same(terms, a, b),
        (Value::Sequence(a), Value::Sequence(b)) => {
            let capacity = [a, b]
                .into_iter()
                .filter_map(|sequence| Some(sequence.items()?.len()))
                .min();
            let indices = match capacity {
                Some(capacity) => (0..capacity).map(|place| terms.int(place)).collect(),
                None => vec![
                    terms.variable(
                        Sort::Int,
                        Range {
                            low: Some(0.into()),
                            high: terms
                                .range(a.length)
                                .high
                                .clone()
                                .map(|high| high.max(0.into())),
                        },
                    ),
                ],
            };
            let mut conditions = vec![terms.equal(a.length, b.length)];
            for index in indices {
                let (is_inside, a, b) = (
                    terms.less(index, a.length),
                    terms.item(a, index),
                    terms.item(b, index),
                );
                let same = same_values(terms, &a, &b);
                conditions.push(terms.implies(is_inside, same));
            }
            conditions
        }
        _ => Vec::new(),
    };
    terms.all(conditions)
}

/// The functions in the threads' moves, of the given type, numbered from `count` on.
/// Nothing if they stand in a list of unknown length.
pub(crate) fn disclose(
    terms: &mut Terms,
    threads: &Threads,
    ty: &Type,
    count: &mut usize,
) -> Option<Vec<Known>> {
    let payloads = [0, 1].map(|side| {
        threads[side]
            .as_ref()
            .map_or(Value::Void, |thread| thread.payload().clone())
    });
    let mut known = Vec::new();
    let mut pending = vec![(payloads, ty)];
    while let Some((values, ty)) = pending.pop() {
        match ty {
            Type::Function(parameter, result) => {
                let (parameter, result) = ((**parameter).clone(), (**result).clone());
                known.push(Known {
                    functions: values,
                    parameter,
                    result,
                    number: *count,
                });
                *count += 1;
            }
            Type::Tuple(types) => {
                pending.extend(types.iter().enumerate().rev().map(|(index, ty)| {
                    (
                        values.each_ref().map(|value| {
                            value
                                .parts()
                                .map_or(Value::Void, |parts| parts[index].clone())
                        }),
                        ty,
                    )
                }))
            }
            Type::List(item) if item.holds_function() => {
                let length = values
                    .iter()
                    .find_map(|value| terms.small(value.sequence()?.length))?;
                for place in (0..length).rev() {
                    let index = terms.int(place);
                    let items = values.each_ref().map(|value| {
                        value
                            .sequence()
                            .map_or(Value::Void, |list| terms.item(list, index))
                    });
                    pending.push((items, item));
                }
            }
            _ => {}
        }
    }
    Some(known)
}
