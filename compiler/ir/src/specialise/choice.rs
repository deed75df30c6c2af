//! Closures that stay known where paths with different ones meet.
//!
//! After `let r = if c { &mut a } else { &mut b }` the getter is one of two. As a phi it would have to exist at run time, and so
//! would the cells `a` and `b`. As a choice it is an index and both closures, and a call of it is a branch.

use bils::code::{FunctionId, Operand};
use rustc_hash::FxHashSet;

use super::value::{CellId, Kind, Partial};

/// The most values in one closure of a choice, with all that it captures.
const MAX_SIZE: usize = 64;

/// What is needed to make choices.
pub(super) struct Choices {
    /// The constants 0 and 1.
    pub indices: [Operand; 2],
    /// Those that an earlier attempt had to build at run time, where a phi is cheaper.
    pub escaping: FxHashSet<FunctionId>,
}

/// The kind of a choice between the states' closures, and for each of its parts what each state has there.
///
/// The closures that are like the first go in one part, and the rest in the other. A state has a stand-in in the part that is not
/// its own.
pub(super) fn columns(
    choices: &Choices,
    is_shared: &dyn Fn(CellId) -> bool,
    values: &[&Partial],
) -> Option<(Kind, [Vec<Partial>; 3])> {
    let is_callable = |it: &&Partial| it.function().is_some() || it.choice().is_some();
    let first = values[0].as_aggregate()?;
    let (Kind::Closure(function) | Kind::Choice(function)) = first.kind else {
        return None;
    };
    if choices.escaping.contains(&function) || !values.iter().all(is_callable) {
        return None;
    }
    let is_second = Vec::from_iter(values.iter().map(|it| it.parts_like(first).is_none()));
    let second = values[is_second.iter().position(|it| *it)?];
    let column = |model: &Partial, wanted: bool| {
        let stand_in = stand_in(is_shared, model, choices.indices[0], &mut { MAX_SIZE })?;
        let own = |(value, is_second): (&&Partial, &bool)| match *is_second == wanted {
            true => (*value).clone(),
            false => stand_in.clone(),
        };
        Some(values.iter().zip(&is_second).map(own).collect())
    };
    let index = |is_second: &bool| Partial::Dynamic(choices.indices[usize::from(*is_second)]);
    let indices = is_second.iter().map(index).collect();
    Some((
        Kind::Choice(function),
        [indices, column(values[0], false)?, column(second, true)?],
    ))
}

/// The value with zero for each register, since another path may not have set it. Nothing if it has a cell that the paths do not share.
fn stand_in(
    is_shared: &dyn Fn(CellId) -> bool,
    model: &Partial,
    zero: Operand,
    room: &mut usize,
) -> Option<Partial> {
    *room = room.checked_sub(1)?;
    match model {
        Partial::Dynamic(Operand::Register(_)) => Some(Partial::Dynamic(zero)),
        Partial::Dynamic(_) | Partial::Literal(_) => Some(model.clone()),
        Partial::Cell(cell) => is_shared(*cell).then(|| model.clone()),
        Partial::Aggregate(whole) if whole.kind != Kind::ChangedSlice => {
            let mut parts = Vec::new();
            for part in &whole.parts {
                parts.push(stand_in(is_shared, part, zero, room)?);
            }
            if parts.iter().zip(&whole.parts).all(|(new, old)| new.is(old)) {
                return Some(model.clone());
            }
            Some(Partial::aggregate(whole.kind, parts))
        }
        Partial::Aggregate(_) | Partial::Unset => None,
    }
}
