//! Up to separation: functions that share no cell cannot affect each other, so each group of them
//! can be played with alone (Koutavas, Lin and Tzevelekos, "From Bounded Checking to Verification of
//! Equivalence via Symbolic Up-to Techniques", TACAS 2022).

use rustc_hash::FxHashSet;

use super::{Known, Threads, calls_of};
use crate::symbolic::{Action, Cell, Content, Heap, Value};

pub(crate) struct Groups {
    /// The functions that share cells, directly or through each other, with the calls in progress.
    pub attached: Vec<Known>,
    pub apart: Vec<Group>,
}

pub(crate) struct Group {
    pub known: Vec<Known>,
    /// Without cells, a group is one function, and each call of it is like the first.
    pub has_cells: bool,
}

/// `waiting` are the calls in progress, and `held` further cells that are read later.
/// `threads` give the current heaps. A function that is known already is left out.
pub(crate) fn separate(
    known: Vec<Known>,
    threads: &Threads,
    waiting: &[&Threads],
    held: &[(usize, Cell)],
) -> Groups {
    let reach = |roots: &Threads, held: &[(usize, Cell)]| {
        let mut cells = FxHashSet::default();
        for (side, (root, thread)) in roots.iter().zip(threads).enumerate() {
            let Some((root, thread)) = root.as_ref().zip(thread.as_ref()) else {
                continue;
            };
            let mut pending: Vec<_> = held
                .iter()
                .filter(|held| held.0 == side)
                .map(|held| Value::Cell(held.1))
                .collect();
            if let Action::Call(callee, _) = &root.action {
                pending.push(callee.clone());
            }
            for frame in &root.frames {
                pending.extend(
                    frame
                        .registers
                        .iter()
                        .cloned()
                        .chain([Value::Closure(frame.closure.clone())]),
                );
            }
            collect_cells(pending, &thread.heap, &mut cells);
        }
        cells
    };
    let mut anchor: FxHashSet<Cell> = waiting
        .iter()
        .flat_map(|waiting| reach(waiting, &[]))
        .collect();
    anchor.extend(reach(threads, held));

    let mut loose: Vec<(Known, FxHashSet<Cell>)> = Vec::new();
    for new in known {
        let repeats = |(old, _): &(Known, _)| {
            (&old.parameter, &old.result) == (&new.parameter, &new.result)
                && (0..2).all(|side| {
                    threads[side].is_none()
                        || are_identical(&old.functions[side], &new.functions[side], &mut 1000)
                })
        };
        if !loose.iter().any(repeats) {
            let cells = reach(&calls_of(&new, threads), &[]);
            loose.push((new, cells));
        }
    }
    let attached = gather(&mut loose, anchor);
    let mut apart = Vec::new();
    while let Some((_, cells)) = loose.first() {
        let has_cells = !cells.is_empty();
        let cells = cells.clone();
        apart.push(Group {
            known: if has_cells {
                gather(&mut loose, cells)
            } else {
                vec![loose.remove(0).0]
            },
            has_cells,
        });
    }
    Groups { attached, apart }
}

/// Takes out the functions that are connected to the cells.
fn gather(loose: &mut Vec<(Known, FxHashSet<Cell>)>, mut cells: FxHashSet<Cell>) -> Vec<Known> {
    while let Some((_, more)) = loose
        .iter()
        .find(|(_, own)| !own.is_disjoint(&cells) && !own.is_subset(&cells))
    {
        cells.extend(more);
    }
    loose
        .extract_if(.., |(_, own)| !own.is_disjoint(&cells))
        .map(|(known, _)| known)
        .collect()
}

fn collect_cells(mut pending: Vec<Value>, heap: &Heap, cells: &mut FxHashSet<Cell>) {
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        match &value {
            Value::Cell(cell) if cells.insert(*cell) => pending.push(heap.get(*cell)),
            Value::Tuple(parts) => pending.extend_from_slice(parts),
            Value::Choice(options) => {
                pending.extend(options.iter().map(|(_, option)| option.clone()))
            }
            Value::Closure(closure) if seen.insert(std::rc::Rc::as_ptr(closure).addr()) => {
                pending.extend_from_slice(&closure.captures);
            }
            Value::Sequence(sequence) if seen.insert(std::rc::Rc::as_ptr(sequence).addr()) => {
                match &sequence.content {
                    Content::Items(items) => pending.extend_from_slice(items),
                    Content::Table(..) => {}
                    Content::Repeated(item) => pending.push(item.clone()),
                    Content::Window(inner, _) => pending.push(Value::Sequence(inner.clone())),
                    Content::Overlay(a, _, b) | Content::Either(_, a, b) => {
                        pending.extend([a, b].map(|inner| Value::Sequence(inner.clone())))
                    }
                }
            }
            _ => {}
        }
    }
}

fn are_identical(a: &Value, b: &Value, allowance: &mut usize) -> bool {
    *allowance = allowance.saturating_sub(1);
    let (first, second) = match (a, b) {
        _ if a.is(b) => return true,
        (Value::Tuple(a), Value::Tuple(b)) => (&a[..], &b[..]),
        (Value::Closure(a), Value::Closure(b)) if a.function == b.function => {
            (&a.captures[..], &b.captures[..])
        }
        _ => return false,
    };
    *allowance > 0
        && first
            .iter()
            .zip(second)
            .all(|(a, b)| are_identical(a, b, allowance))
}
