//! Values as the interpreter holds them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::Int;
use crate::code::FunctionId;

#[derive(Clone, Default)]
pub(super) enum Datum {
    #[default]
    Unit,
    Bool(bool),
    Int(Int),
    Tuple(Rc<[Datum]>),
    /// The items from an index on, so that a tail shares them.
    List(Rc<[Datum]>, usize),
    Closure(Rc<Closure>),
    /// A function of the caller's.
    Foreign(usize),
    Cell(Rc<Location>),
}

pub(super) struct Closure {
    pub function: FunctionId,
    pub captures: Vec<Datum>,
}

pub(super) struct Location {
    pub content: RefCell<Datum>,
    /// Whether it was assigned a closure, which may refer back to it.
    pub may_be_in_cycle: Cell<bool>,
}

impl Datum {
    pub fn list(items: impl IntoIterator<Item = Datum>) -> Datum {
        Datum::List(items.into_iter().collect(), 0)
    }

    pub fn holds_closure(&self) -> bool {
        match self {
            Datum::Tuple(items) | Datum::List(items, _) => items.iter().any(Datum::holds_closure),
            _ => matches!(self, Datum::Closure(_)),
        }
    }
}

/// A chain of closures can be as long as a run, so it is taken apart without recursion.
impl Drop for Closure {
    fn drop(&mut self) {
        let mut pending = std::mem::take(&mut self.captures);
        while let Some(datum) = pending.pop() {
            match datum {
                Datum::Closure(closure) => {
                    if let Some(mut closure) = Rc::into_inner(closure) {
                        pending.append(&mut closure.captures);
                    }
                }
                Datum::Cell(cell) => pending.extend(Rc::into_inner(cell).map(|cell| cell.content.take())),
                Datum::Tuple(mut items) | Datum::List(mut items, _) => {
                    pending.extend(Rc::get_mut(&mut items).into_iter().flatten().map(std::mem::take));
                }
                _ => {}
            }
        }
    }
}
