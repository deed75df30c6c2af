//! Copies and moves of values, part by part.
//!
//! A value that is moved whole goes through the stack. It then stalls as it is read in larger pieces than it was written in,
//! and keeps the compiler from making a jump of the call that ends an instruction.

use std::cell::RefCell;
use std::mem::{ManuallyDrop, forget, replace, take};
use std::rc::Rc;

use super::{Chained, Scalar, Value};
use crate::value::list::List;

/// Defines a method that takes the pointer out of a value that has been seen to be of one variant, and leaves it empty.
macro_rules! taker {
    ($name:ident, $variant:ident, $pointer:ty) => {
        #[inline(always)]
        pub(super) fn $name(&mut self) -> Option<$pointer> {
            match take(self) {
                Value::$variant(.., pointer) => Some(pointer),
                other => {
                    forget(other);
                    None
                }
            }
        }
    };
}

impl Value {
    taker!(take_parts, Node, Chained);
    taker!(take_list, List, List);
    taker!(take_cell, Cell, Rc<RefCell<Value>>);

    /// Whether it holds no pointer.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        !matches!(self, Value::Node(..) | Value::List(_) | Value::Cell(_))
    }

    #[inline(always)]
    pub fn overwrite(&mut self, new: Value) {
        // If a panic had to drop it, it would be put together on the stack.
        let new = ManuallyDrop::new(new);
        if !self.is_plain() {
            self.clear();
        }
        self.put(ManuallyDrop::into_inner(new));
    }

    #[inline(never)]
    fn clear(&mut self) {
        *self = Value::Unit;
    }

    /// In place of a plain value. That needs no drop, which spares a call.
    #[inline(always)]
    pub fn put(&mut self, new: Value) {
        forget(replace(self, new));
    }

    /// Makes it plain, unless that would free something.
    #[inline(always)]
    pub fn let_go(&mut self) -> Option<()> {
        match *self {
            _ if self.is_plain() => {}
            Value::Node(kind, number, _) => {
                let parts = self.take_parts()?;
                if Rc::strong_count(&parts.0) <= 1 {
                    self.put(Value::Node(kind, number, parts));
                    return None;
                }
            }
            Value::List(_) => {
                let list = self.take_list()?;
                if list.owners() <= 1 {
                    self.put(Value::List(list));
                    return None;
                }
            }
            _ => return None,
        }
        Some(())
    }

    #[inline(always)]
    pub fn copy_to(&self, receiver: impl FnOnce(Value)) {
        match self {
            Value::Node(kind, number, parts) => {
                return receiver(Value::Node(*kind, *number, parts.clone()));
            }
            Value::List(list) => return receiver(Value::List(list.clone())),
            Value::Pair(scalars, words) => return receiver(Value::Pair(*scalars, *words)),
            // This keeps the common kinds out of a table of jumps, which is slower.
            _ => std::hint::black_box(()),
        }
        match self {
            Value::Int(word) => receiver(Value::Int(*word)),
            Value::Bool(value) => receiver(Value::Bool(*value)),
            Value::Foreign(number) => receiver(Value::Foreign(*number)),
            Value::Cell(cell) => receiver(Value::Cell(cell.clone())),
            Value::Unit | Value::Node(..) | Value::List(_) | Value::Pair(..) => {
                receiver(Value::Unit)
            }
        }
    }

    /// Leaves it plain.
    #[inline(always)]
    pub fn move_to(&mut self, receiver: impl FnOnce(Value)) {
        match *self {
            Value::Node(kind, number, _) => {
                if let Some(parts) = self.take_parts() {
                    receiver(Value::Node(kind, number, parts));
                }
            }
            Value::List(_) => {
                if let Some(list) = self.take_list() {
                    receiver(Value::List(list));
                }
            }
            Value::Cell(_) => {
                if let Some(cell) = self.take_cell() {
                    receiver(Value::Cell(cell));
                }
            }
            _ => self.copy_to(receiver),
        }
    }

    #[inline(always)]
    pub fn copy_from(&mut self, source: &Value) {
        self.overwrite(Value::Unit);
        source.copy_to(
            #[inline(always)]
            |value| self.put(value),
        );
    }

    /// The caller has seen that there is room. Unlike `Vec::push`, this has no call to prepare for.
    #[inline(always)]
    pub fn push_within(self, stack: &mut Vec<Value>) {
        if stack.len() == stack.capacity() {
            return forget(self);
        }
        stack.push(self);
    }

    /// Nothing unless it is plain.
    #[inline(always)]
    pub fn replace_scalar(&mut self, scalar: Scalar, word: i128) -> Option<()> {
        match scalar {
            _ if !self.is_plain() => return None,
            Scalar::Int => self.put(Value::int(word)),
            _ => self.put(Value::Bool(word != 0)),
        }
        Some(())
    }
}
