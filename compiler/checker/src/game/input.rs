//! The values that the caller gives, with the ranges outside which both sides stop.

use std::rc::Rc;

use bils::Type;
use rustc_hash::FxHashMap;

use super::{Game, Threads};
use crate::clock::{Clock, Exhausted};
use crate::symbolic::{Content, Foreign, Limits, QuantifiedFact, Sequence, Value, World, respond};
use crate::term::{Bounds, Sort, TRUE, Term, Terms, ZERO};

/// How a list that the caller gives is made.
pub(crate) enum Lists {
    /// Of any length.
    Tables,
    /// With these lengths in turn, and then empty. `used` counts the lists made.
    Sized { lengths: Vec<usize>, used: usize },
}

impl Lists {
    pub fn sized(lengths: Vec<usize>) -> Lists {
        Lists::Sized { lengths, used: 0 }
    }

    pub fn longest(&self) -> usize {
        match self {
            Lists::Tables => usize::MAX,
            Lists::Sized { lengths, .. } => lengths.iter().copied().max().unwrap_or(0),
        }
    }

    /// The next way to give lengths up to `longest` to the lists just made.
    pub fn next(self, longest: usize) -> Option<Lists> {
        let Lists::Sized { mut lengths, used } = self else {
            return None;
        };
        lengths.resize(used, 0);
        let last = lengths.iter().rposition(|length| *length < longest)?;
        lengths.truncate(last + 1);
        lengths[last] += 1;
        Some(Lists::sized(lengths))
    }
}

/// Any value of the type, whose functions are numbered from `foreigns` on.
/// Nothing if a table would have to hold functions.
pub(crate) fn fresh_input(
    terms: &mut Terms,
    ty: &Type,
    lists: &mut Lists,
    foreigns: &mut usize,
) -> Option<Value> {
    Some(match (ty, &mut *lists) {
        (Type::Unit, _) => Value::Unit,
        (Type::Bool, _) => Value::Scalar(terms.unknown(Sort::Bool)),
        (Type::Int, _) => Value::Scalar(terms.unknown(Sort::Int)),
        (Type::Tuple(parts), _) => Value::Tuple(
            parts
                .iter()
                .map(|part| fresh_input(terms, part, lists, foreigns))
                .collect::<Option<_>>()?,
        ),
        (Type::Function(parameter, result), _) => {
            *foreigns += 1;
            let (parameter, result) = ((**parameter).clone(), (**result).clone());
            Value::Foreign(Rc::new(Foreign {
                number: *foreigns - 1,
                parameter,
                result,
            }))
        }
        (Type::List(item), Lists::Tables) => {
            let row = fresh_row(terms, item)?;
            Value::Sequence(Sequence::new(
                terms.any_length(&row),
                Content::Table(row, ZERO),
            ))
        }
        (Type::List(item), Lists::Sized { lengths, used }) => {
            *used += 1;
            let length = lengths.get(*used - 1).copied().unwrap_or(0);
            let items = (0..length)
                .map(|_| fresh_input(terms, item, lists, foreigns))
                .collect::<Option<_>>()?;
            Value::Sequence(terms.list(items))
        }
    })
}

fn fresh_row(terms: &mut Terms, ty: &Type) -> Option<Value> {
    match ty {
        Type::Function(..) => None,
        Type::List(item) => fresh_row(terms, item).map(|row| {
            let length = terms.any_length(&row);
            terms.stretch(row, length)
        }),
        Type::Tuple(parts) => parts
            .iter()
            .map(|part| fresh_row(terms, part))
            .collect::<Option<_>>()
            .map(Value::Tuple),
        _ => fresh_input(terms, ty, &mut Lists::Tables, &mut 0),
    }
}

/// Runs the start of each side on the input, and narrows the input to where one of them goes on.
/// That is how guards and preconditions become ranges. Nothing if both always stop.
/// Where only the left side's returns count, it alone decides.
pub(crate) fn admit(
    world: &mut World,
    game: &Game,
    threads: &Threads,
    input: Value,
    clock: &Clock,
) -> Result<Option<Value>, Exhausted> {
    let scalars = input.scalars();
    if scalars.is_empty() {
        return Ok(Some(input));
    }
    // A precondition may test each item of a list.
    let items = count_items(&input);
    let limits = Limits {
        turns: 1 + items as u32,
        steps: (1500 + 60 * scalars.len() + 300 * items) as u64,
        ..Limits::default()
    };
    let mut both_stop = TRUE;
    let deciding = if game.needs_left_return() { 1 } else { 2 };
    for (program, thread) in game.programs.iter().zip(threads).take(deciding) {
        if let Some(thread) = thread {
            let response = respond(world, program, thread.with_payload(&input), &limits, clock)?;
            both_stop = world.terms.and(both_stop, response.soon_dead);
        }
    }
    let World {
        terms,
        laws,
        probes,
        ..
    } = world;
    let goes_on = terms.not(both_stop);
    let Some(mut bounds) = terms.bounds(goes_on) else {
        return Ok(None);
    };

    let is_forced = |law: &QuantifiedFact| {
        bounds
            .get(&law.holds)
            .is_some_and(|range| range.only_value().is_some_and(bils::Int::is_one))
    };
    let covers_its_table = |probed: &[Term], offset: Term, length: Term| {
        // A table's scalars are its columns and then its length. With no columns, nothing would tie
        // what is assumed of this input to it alone.
        let mut tables = scalars.windows(probed.len() + 1);
        offset == ZERO
            && !probed.is_empty()
            && tables.any(|table| {
                table.last() == Some(&length)
                    && table
                        .iter()
                        .zip(probed)
                        .all(|(column, probe)| probes.get(column) == Some(probe))
            })
    };
    let forced = laws.iter().filter(|((probed, offset, length, _), law)| {
        is_forced(law) && covers_its_table(probed, *offset, *length)
    });
    let forced: Vec<_> = forced
        .map(|(claim, law)| (claim.clone(), law.columns.clone()))
        .collect();
    bounds.extend(forced.iter().flat_map(|(_, columns)| columns.clone()));

    let mut narrowed = FxHashMap::default();
    let input = input.map_scalars(&mut |old| {
        let Some(range) = bounds.get(&old) else {
            return old;
        };
        let new = terms.variable(terms.sort(old), range.clone());
        if terms.value(new).is_none()
            && let Some(&probe) = probes.get(&old)
        {
            probes.insert(new, probe);
        }
        narrowed.insert(old, new);
        new
    });
    for ((probed, offset, length, passes), _) in forced {
        let length = narrowed.get(&length).copied().unwrap_or(length);
        laws.insert(
            (probed, offset, length, passes),
            QuantifiedFact {
                holds: TRUE,
                columns: Bounds::new(),
            },
        );
    }
    Ok(Some(input))
}

/// How many items the value's lists have in all, where that is known.
fn count_items(value: &Value) -> usize {
    let items = value
        .sequence()
        .and_then(|it| it.items())
        .unwrap_or_default();
    let inside = value.parts().unwrap_or(items).iter().map(count_items);
    items.len() + inside.sum::<usize>()
}
