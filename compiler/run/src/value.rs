//! Values as the machine holds them outside its integer registers.

pub(crate) mod list;
mod moves;
mod tuple;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bils::Int;
use bils::helper::Format;
use rustc_hash::FxHashSet;

use crate::meter::Trap;
use list::List;
pub(crate) use tuple::Scalar;

#[derive(Clone, Default)]
#[repr(u8)]
pub(crate) enum Value {
    #[default]
    Unit,
    Bool(bool),
    Int(Word),
    /// A tuple of two scalars that fit.
    Pair([Scalar; 2], [i64; 2]),
    /// A function of the caller's.
    Foreign(usize),
    /// The kinds are one variant, so that one piece of code copies or moves them all.
    Node(Kind, i32, Chained),
    List(List),
    Cell(Rc<RefCell<Value>>),
}

/// What the number and the values of a [`Value::Node`] are.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Tuple,
    Box,
    /// A tuple of the number and a box of the values, as a `Some` in a tree is.
    Link,
    /// The number of its function, and its captures.
    Closure,
}

const _: () = assert!(size_of::<Value>() <= 24);

/// An `i128` in two halves, whose alignment keeps a value at 24 bytes.
#[derive(Clone, Copy)]
pub(crate) struct Word(u64, i64);

impl Word {
    #[inline(always)]
    pub fn get(self) -> i128 {
        i128::from(self.1) << 64 | i128::from(self.0)
    }
}

/// Values that may lead to a chain of others as long as a run. It is taken apart with little recursion.
#[derive(Clone)]
pub(crate) struct Chained(pub Rc<[Value]>);

impl Drop for Chained {
    #[inline(always)]
    fn drop(&mut self) {
        if Rc::strong_count(&self.0) == 1 {
            empty(&mut self.0);
        }
    }
}

/// Recursion is quicker than a list of what is pending, as far as any stack allows it.
#[inline(never)]
fn empty(parts: &mut Rc<[Value]>) {
    const DEEPEST: u32 = 32;
    thread_local! {
        static DEPTH: Cell<u32> = const { Cell::new(0) };
    }
    let Some(parts) = Rc::get_mut(parts) else {
        return;
    };
    let depth = DEPTH.get();
    if depth == DEEPEST {
        return dismantle(parts);
    }
    DEPTH.set(depth + 1);
    for part in parts {
        part.overwrite(Value::Unit);
    }
    DEPTH.set(depth);
}

fn dismantle(parts: &mut [Value]) {
    fn take_all(parts: Option<&mut [Value]>, pending: &mut Vec<Value>) {
        let parts = parts.into_iter().flatten();
        pending.extend(parts.filter(|part| !part.is_plain()).map(std::mem::take));
    }
    let mut pending = Vec::new();
    take_all(Some(parts), &mut pending);
    while let Some(mut value) = pending.pop() {
        match &mut value {
            Value::Node(.., Chained(parts)) => {
                take_all(Rc::get_mut(parts), &mut pending);
            }
            Value::List(list) => {
                for items in list.values_if_unshared() {
                    take_all(Some(items), &mut pending);
                }
            }
            Value::Cell(cell) if Rc::strong_count(cell) == 1 => pending.push(cell.take()),
            _ => {}
        }
    }
}

impl Value {
    #[inline(always)]
    pub fn int(value: i128) -> Value {
        Value::Int(Word(value as u64, (value >> 64) as i64))
    }

    #[inline(always)]
    pub fn node(kind: Kind, parts: Rc<[Value]>) -> Value {
        Value::Node(kind, 0, Chained(parts))
    }

    pub fn closure(function: u32, captures: Rc<[Value]>) -> Value {
        Value::Node(Kind::Closure, function.cast_signed(), Chained(captures))
    }

    /// The number of its function, and its captures.
    #[inline(always)]
    pub fn as_closure(&self) -> Option<(usize, &[Value])> {
        match self {
            Value::Node(Kind::Closure, function, captures) => {
                Some((*function as usize, &captures.0))
            }
            _ => None,
        }
    }

    /// As an integer register holds it.
    #[inline(always)]
    pub fn word(&self) -> Result<i128, Trap> {
        match self {
            Value::Int(word) => Ok(word.get()),
            Value::Bool(value) => Ok((*value).into()),
            Value::Unit => Ok(0),
            _ => Err(Trap::Stuck),
        }
    }

    /// The float whose rank it is.
    #[inline(always)]
    pub fn float(&self, format: Format) -> Result<f64, Trap> {
        float_at(format, self.word()?)
    }

    #[inline(always)]
    pub fn list(&self) -> Result<&List, Trap> {
        match self {
            Value::List(list) => Ok(list),
            _ => Err(Trap::Stuck),
        }
    }

    #[inline(always)]
    pub fn list_mut(&mut self) -> Result<&mut List, Trap> {
        match self {
            Value::List(list) => Ok(list),
            _ => Err(Trap::Stuck),
        }
    }

    pub fn cell(&self) -> Result<&Rc<RefCell<Value>>, Trap> {
        match self {
            Value::Cell(cell) => Ok(cell),
            _ => Err(Trap::Stuck),
        }
    }

    /// A tuple has two parts or more, so its box is the tuple itself.
    #[inline]
    pub fn boxed(self) -> Value {
        match self {
            Value::Node(Kind::Tuple, _, parts) => Value::Node(Kind::Box, 0, parts),
            _ => Value::node(Kind::Box, Rc::new([self])),
        }
    }

    #[inline(always)]
    pub fn unbox_into(&self, into: &mut Value) -> Result<(), Trap> {
        match self {
            Value::Node(Kind::Box, _, Chained(parts)) if parts.len() == 1 => {
                into.copy_from(&parts[0])
            }
            Value::Node(Kind::Box, _, Chained(parts)) => {
                into.overwrite(Value::node(Kind::Tuple, parts.clone()))
            }
            _ => return Err(Trap::Stuck),
        }
        Ok(())
    }

    pub fn import(value: &bils::Value) -> Result<Value, Trap> {
        let all = |items: &[bils::Value]| -> Result<Vec<Value>, Trap> {
            items.iter().map(Value::import).collect()
        };
        Ok(match value {
            bils::Value::Unit => Value::Unit,
            bils::Value::Bool(value) => Value::Bool(*value),
            bils::Value::Int(value) => Value::int(value.try_into().or(Err(Trap::Stuck))?),
            bils::Value::Tuple(parts) => Value::tuple(all(parts)?),
            bils::Value::List(items) => Value::List(List::new(all(items)?)),
            bils::Value::Function(number) => Value::Foreign(*number),
        })
    }

    /// `number` gives each function in it its number.
    pub fn export(&self, number: &mut impl FnMut(&Value) -> usize) -> Result<bils::Value, Trap> {
        Ok(match self {
            Value::Unit => bils::Value::Unit,
            Value::Bool(value) => bils::Value::Bool(*value),
            Value::Int(word) => bils::Value::Int(Int::from(word.get())),
            Value::Node(Kind::Tuple, ..) | Value::Pair(..) | Value::Node(Kind::Link, ..) => {
                bils::Value::Tuple(
                    self.parts()
                        .map(|part| part.export(number))
                        .collect::<Result<_, _>>()?,
                )
            }
            Value::List(list) => bils::Value::List(
                list.iter()
                    .map(|item| item.export(number))
                    .collect::<Result<_, _>>()?,
            ),
            Value::Node(Kind::Closure, ..) | Value::Foreign(_) => {
                bils::Value::Function(number(self))
            }
            Value::Node(Kind::Box, ..) | Value::Cell(_) => return Err(Trap::Stuck),
        })
    }
}

#[inline(always)]
pub(crate) fn float_at(format: Format, rank: i128) -> Result<f64, Trap> {
    match i64::try_from(rank) {
        Ok(rank) if (format.least()..=format.nan()).contains(&rank) => Ok(format.value_at(rank)),
        _ => Err(Trap::Stuck),
    }
}

/// About how many bytes can be reached from these.
pub(crate) fn weigh(mut pending: Vec<Value>) -> usize {
    let mut seen = FxHashSet::default();
    // Most have one owner besides the copy that is being looked at, and can be met only once.
    let mut is_new = |address: usize, owners: usize| owners <= 2 || seen.insert(address);
    let mut bytes = 0;
    while let Some(value) = pending.pop() {
        let parts: &[Value] = match &value {
            Value::Node(.., Chained(parts))
                if is_new(parts.as_ptr().addr(), Rc::strong_count(parts)) =>
            {
                bytes += size_of::<Value>() * (parts.len() + 1);
                parts
            }
            Value::List(list) if is_new(list.address(), list.owners()) => {
                bytes += list.bytes();
                let items = list.values().iter().flatten();
                pending.extend(items.filter(|item| !item.is_plain()).cloned());
                continue;
            }
            Value::Cell(cell) if is_new(Rc::as_ptr(cell).addr(), usize::MAX) => {
                bytes += 2 * size_of::<Value>();
                pending.push(cell.borrow().clone());
                continue;
            }
            _ => continue,
        };
        pending.extend(parts.iter().filter(|part| !part.is_plain()).cloned());
    }
    bytes
}
