//! Values as the machine holds them outside its integer registers.

pub(crate) mod list;
mod tuple;

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use bils::Int;
use bils::helper::Format;
use rustc_hash::FxHashSet;

use crate::meter::Trap;
use list::List;
pub(crate) use tuple::Scalar;

#[derive(Clone, Default)]
pub(crate) enum Value {
    #[default]
    Unit,
    Bool(bool),
    Int(Word),
    /// A tuple of two scalars that fit.
    Pair([Scalar; 2], [i64; 2]),
    /// A function of the caller's.
    Foreign(usize),
    Tuple(Rc<[Value]>),
    Box(Chained),
    /// A tuple of a small integer and a box, as a `Some` in a tree is.
    Link(i32, Chained),
    List(List),
    /// Its captures, and the number of its function.
    Closure(Chained, u32),
    Cell(Rc<RefCell<Value>>),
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
    #[inline]
    fn drop(&mut self) {
        if let Some(parts) = Rc::get_mut(&mut self.0) {
            empty(parts);
        }
    }
}

/// Recursion is quicker than a list of what is pending, as far as any stack allows it.
fn empty(parts: &mut [Value]) {
    const DEEPEST: u32 = 32;
    thread_local! {
        static DEPTH: Cell<u32> = const { Cell::new(0) };
    }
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
            Value::Tuple(parts)
            | Value::Box(Chained(parts))
            | Value::Link(_, Chained(parts))
            | Value::Closure(Chained(parts), _) => {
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

    /// Whether it holds no pointer.
    #[inline(always)]
    fn is_plain(&self) -> bool {
        matches!(
            self,
            Value::Unit | Value::Bool(_) | Value::Int(_) | Value::Pair(..)
        )
    }

    #[inline(always)]
    pub fn overwrite(&mut self, new: Value) {
        // If a panic had to drop it, it would be put together on the stack.
        let new = ManuallyDrop::new(new);
        if !self.is_plain() {
            self.clear();
        }
        // There is nothing left to drop, and this spares the commonest cases a call.
        std::mem::forget(std::mem::replace(self, ManuallyDrop::into_inner(new)));
    }

    #[inline(never)]
    fn clear(&mut self) {
        *self = Value::Unit;
    }

    /// As `overwrite` with a clone. That would be put together on the stack, and then stall as it is read in one piece.
    #[inline(always)]
    pub fn copy_from(&mut self, source: &Value) {
        match source {
            Value::Tuple(parts) => self.overwrite(Value::Tuple(parts.clone())),
            Value::Pair(scalars, words) => self.overwrite(Value::Pair(*scalars, *words)),
            Value::Link(tag, target) => self.overwrite(Value::Link(*tag, target.clone())),
            Value::Box(target) => self.overwrite(Value::Box(target.clone())),
            Value::List(list) => self.overwrite(Value::List(list.clone())),
            _ => self.overwrite(source.clone()),
        }
    }

    /// The same for a move, which leaves the source empty.
    #[inline(always)]
    pub fn take_from(&mut self, source: &mut Value) {
        if !self.is_plain() {
            self.clear();
        }
        let mut put = |value| std::mem::forget(std::mem::replace(self, value));
        match std::mem::take(source) {
            Value::Box(target) => put(Value::Box(target)),
            Value::Link(tag, target) => put(Value::Link(tag, target)),
            Value::List(list) => put(Value::List(list)),
            Value::Tuple(parts) => put(Value::Tuple(parts)),
            other => put(other),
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
    #[inline]
    pub fn float(&self, format: Format) -> Result<f64, Trap> {
        match i64::try_from(self.word()?) {
            Ok(rank) if (format.least()..=format.nan()).contains(&rank) => {
                Ok(format.value_at(rank))
            }
            _ => Err(Trap::Stuck),
        }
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

    pub fn cell(&self) -> Result<&RefCell<Value>, Trap> {
        match self {
            Value::Cell(cell) => Ok(cell),
            _ => Err(Trap::Stuck),
        }
    }

    /// A tuple has two parts or more, so its box is the tuple itself.
    #[inline]
    pub fn boxed(self) -> Value {
        match self {
            Value::Tuple(parts) => Value::Box(Chained(parts)),
            _ => Value::Box(Chained(Rc::new([self]))),
        }
    }

    #[inline(always)]
    pub fn unbox_into(&self, into: &mut Value) -> Result<(), Trap> {
        match self {
            Value::Box(Chained(parts)) if parts.len() == 1 => into.copy_from(&parts[0]),
            Value::Box(Chained(parts)) => into.overwrite(Value::Tuple(parts.clone())),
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
            Value::Tuple(_) | Value::Pair(..) | Value::Link(..) => bils::Value::Tuple(
                self.parts()
                    .map(|part| part.export(number))
                    .collect::<Result<_, _>>()?,
            ),
            Value::List(list) => bils::Value::List(
                list.iter()
                    .map(|item| item.export(number))
                    .collect::<Result<_, _>>()?,
            ),
            Value::Closure(..) | Value::Foreign(_) => bils::Value::Function(number(self)),
            Value::Box(_) | Value::Cell(_) => return Err(Trap::Stuck),
        })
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
            Value::Tuple(parts)
            | Value::Box(Chained(parts))
            | Value::Link(_, Chained(parts))
            | Value::Closure(Chained(parts), _)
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
