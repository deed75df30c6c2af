//! Proves a run endless: a call that makes the very same call before it returns will do so for ever.
//! Where the calls differ, as by a counter, [`counters`] may still show that none returns.
//!
//! The run is watched in short windows at doubling intervals, so the cost stays a small part of it.

mod abstraction;
mod counters;
mod numbers;

use std::collections::HashMap;
use std::rc::Rc;

use super::datum::Datum;
use crate::Int;
use crate::code::{FunctionId, Program};

const FIRST_WINDOW: u64 = 512;
/// In one window so many loops are analysed, each in at most so many steps.
const ANALYSES: u8 = 3;
const MAX_STEPS: u64 = 8192;

/// What is known of a call that does not return, and that shows its caller nothing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Diverges,
    /// It diverges or panics.
    NeverReturns,
}

/// One item of a description of all that a call can reach, in which addresses do not show.
#[derive(PartialEq)]
enum Item {
    Int(Int),
    Small(usize),
    Function(FunctionId),
    Foreign(usize),
    Seen(usize),
}

struct Snapshot {
    depth: usize,
    function: FunctionId,
    /// Nothing if they were too many.
    items: Option<Vec<Item>>,
    is_analysed: bool,
}

pub(super) struct Watch {
    calls: u64,
    next_window: u64,
    /// How many more items the open window may look at.
    allowance: u64,
    analyses: u8,
    snapshot: Option<Snapshot>,
}

impl Default for Watch {
    fn default() -> Watch {
        Watch {
            calls: 0,
            next_window: FIRST_WINDOW,
            allowance: 0,
            analyses: 0,
            snapshot: None,
        }
    }
}

impl Watch {
    /// Counts a call, and says whether a window opens with it.
    pub fn opens(&mut self) -> bool {
        self.calls += 1;
        let opens = self.calls == self.next_window;
        if opens {
            (self.allowance, self.snapshot) = (self.calls / 2, None);
            self.analyses = ANALYSES;
            self.next_window *= 2;
        }
        opens
    }

    /// Notes that the stack has shrunk to `depth` frames.
    pub fn returned(&mut self, depth: usize) {
        self.snapshot.take_if(|snapshot| snapshot.depth >= depth);
    }

    /// Notes something after which no earlier call may count as repeated.
    pub fn forget(&mut self) {
        self.snapshot = None;
    }

    /// What becomes of this call, made above `depth` frames, if it shows. It can only if a call of the same function is
    /// still open.
    pub fn fate(
        &mut self,
        code: (&Program, &[Datum]),
        depth: usize,
        function: FunctionId,
        callee: &Datum,
        argument: &Datum,
    ) -> Option<Fate> {
        self.allowance = self.allowance.checked_sub(1)?;
        let Some(snapshot) = &mut self.snapshot else {
            let items = describe(
                vec![callee.clone(), argument.clone()],
                self.allowance / 2,
                &mut self.allowance,
            );
            self.snapshot = Some(Snapshot {
                depth,
                function,
                items,
                is_analysed: false,
            });
            return None;
        };
        if snapshot.function != function {
            return None;
        }
        if snapshot.items.is_some()
            && describe(
                vec![callee.clone(), argument.clone()],
                self.allowance,
                &mut self.allowance,
            ) == snapshot.items
        {
            return Some(Fate::Diverges);
        }
        if std::mem::replace(&mut snapshot.is_analysed, true) {
            return None;
        }
        self.analyses = self.analyses.checked_sub(1)?;
        counters::fate(
            code.0,
            code.1,
            callee,
            argument,
            (2 * self.calls).min(MAX_STEPS),
        )
    }
}

/// Nothing if it has more than `most` items. Those that it looks at are taken from the `allowance`.
fn describe(mut pending: Vec<Datum>, most: u64, allowance: &mut u64) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    let mut cells = HashMap::new();
    while let Some(datum) = pending.pop() {
        *allowance = allowance.checked_sub(1)?;
        let room = most.checked_sub((items.len() + pending.len()) as u64)?;
        items.push(match &datum {
            Datum::Unit => Item::Small(0),
            Datum::Bool(value) => Item::Small(usize::from(*value)),
            Datum::Int(value) => Item::Int(value.clone()),
            Datum::Foreign(index) => Item::Foreign(*index),
            Datum::List(list) if list.len() as u64 > room => return None,
            Datum::List(list) => {
                pending.extend(list.iter().cloned());
                Item::Small(list.len())
            }
            Datum::Tuple(parts) => {
                pending.extend_from_slice(parts);
                Item::Small(parts.len())
            }
            Datum::Closure(closure) => {
                pending.extend_from_slice(&closure.captures);
                Item::Function(closure.function)
            }
            Datum::Cell(cell) => {
                let count = cells.len();
                Item::Seen(*cells.entry(Rc::as_ptr(cell)).or_insert_with(|| {
                    pending.push(cell.content.borrow().clone());
                    count
                }))
            }
        });
    }
    Some(items)
}
