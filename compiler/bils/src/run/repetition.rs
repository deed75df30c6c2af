//! Proves a run endless: a call that makes the very same call before it returns will do so for ever.
//!
//! The run is watched in short windows at doubling intervals, so the cost stays a small part of it.

use std::collections::HashMap;
use std::rc::Rc;

use super::datum::Datum;
use crate::Int;
use crate::code::FunctionId;

const FIRST_WINDOW: u64 = 512;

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
    items: Vec<Item>,
}

pub(super) struct Watch {
    calls: u64,
    next_window: u64,
    /// How many more items the open window may look at.
    allowance: u64,
    snapshot: Option<Snapshot>,
}

impl Default for Watch {
    fn default() -> Watch {
        Watch {
            calls: 0,
            next_window: FIRST_WINDOW,
            allowance: 0,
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

    /// Whether this call, made above `depth` frames, repeats one that is still open.
    pub fn repeats(
        &mut self,
        depth: usize,
        function: FunctionId,
        callee: &Datum,
        argument: &Datum,
    ) -> bool {
        if self.allowance == 0 {
            return false;
        }
        self.allowance -= 1;
        if self
            .snapshot
            .as_ref()
            .is_some_and(|snapshot| snapshot.function != function)
        {
            return false;
        }
        let Some(items) = describe(vec![callee.clone(), argument.clone()], &mut self.allowance)
        else {
            return false;
        };
        match &self.snapshot {
            Some(snapshot) => return snapshot.items == items,
            None => {
                self.snapshot = Some(Snapshot {
                    depth,
                    function,
                    items,
                })
            }
        }
        false
    }
}

fn describe(mut pending: Vec<Datum>, allowance: &mut u64) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    let mut cells = HashMap::new();
    while let Some(datum) = pending.pop() {
        *allowance = allowance.checked_sub(1)?;
        items.push(match &datum {
            Datum::Unit => Item::Small(0),
            Datum::Bool(value) => Item::Small(usize::from(*value)),
            Datum::Int(value) => Item::Int(value.clone()),
            Datum::Foreign(index) => Item::Foreign(*index),
            Datum::List(list) if list.len() as u64 > *allowance => return None,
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
