//! Values as the interpreter holds them.

pub(super) mod list;

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use super::key_index::mix;
use crate::code::{Constant, FunctionId};
use crate::{Int, Value};
use list::{List, Rope};

#[derive(Clone, Default)]
pub(super) enum Datum {
    #[default]
    Unit,
    Bool(bool),
    Int(Int),
    Tuple(Rc<[Datum]>),
    List(List),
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

impl From<Rope> for Datum {
    fn from(rope: Rope) -> Datum {
        Datum::List(rope.into())
    }
}

impl Datum {
    pub fn list(items: impl IntoIterator<Item = Datum>) -> Datum {
        Datum::List(items.into_iter().collect())
    }

    pub fn constant(constant: &Constant, earlier: &[Datum]) -> Datum {
        let part = |index: &u32| earlier[*index as usize].clone();
        match constant {
            Constant::Unit => Datum::Unit,
            Constant::Bool(value) => Datum::Bool(*value),
            Constant::Int(value) => Datum::Int(value.clone()),
            Constant::Tuple(parts) => Datum::Tuple(parts.iter().map(part).collect()),
            Constant::List(items) => Datum::list(items.iter().map(part)),
            Constant::Function(function) => Datum::Closure(Rc::new(Closure {
                function: *function,
                captures: Vec::new(),
            })),
        }
    }

    pub fn import(value: &Value) -> Datum {
        match value {
            Value::Unit => Datum::Unit,
            Value::Bool(value) => Datum::Bool(*value),
            Value::Int(value) => Datum::Int(value.clone()),
            Value::Tuple(parts) => Datum::Tuple(parts.iter().map(Self::import).collect()),
            Value::List(items) => Datum::list(items.iter().map(Self::import)),
            Value::Function(index) => Datum::Foreign(*index),
        }
    }

    /// `number` gives each function in it its number.
    pub fn export(datum: &Datum, number: &mut impl FnMut(&Datum) -> usize) -> Value {
        match datum {
            Datum::Unit | Datum::Cell(_) => Value::Unit,
            Datum::Bool(value) => Value::Bool(*value),
            Datum::Int(value) => Value::Int(value.clone()),
            Datum::Tuple(parts) => Value::Tuple(
                parts
                    .iter()
                    .map(|part| Self::export(part, number))
                    .collect(),
            ),
            Datum::List(items) => Value::List(
                items
                    .iter()
                    .map(|item| Self::export(item, number))
                    .collect(),
            ),
            Datum::Closure(_) | Datum::Foreign(_) => Value::Function(number(datum)),
        }
    }

    /// Whether they are equal in every part. They hold no function.
    pub fn is_alike(&self, other: &Datum) -> bool {
        match (self, other) {
            (Datum::Bool(a), Datum::Bool(b)) => a == b,
            (Datum::Int(a), Datum::Int(b)) => a == b,
            (Datum::Tuple(a), Datum::Tuple(b)) => {
                a.iter().zip(b.iter()).all(|(a, b)| a.is_alike(b))
            }
            (Datum::List(a), Datum::List(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.is_alike(b))
            }
            _ => true,
        }
    }

    /// Takes it into a hash that is the same for values that are alike.
    pub fn hash(&self, so_far: u32) -> u32 {
        match self {
            Datum::Bool(value) => mix(so_far, u64::from(*value)),
            Datum::Int(value) => {
                let (sign, words) = value.as_sign_words();
                let signed = mix(so_far, sign as u64);
                words
                    .iter()
                    .fold(signed, |hash, word| mix(hash, *word as _))
            }
            Datum::Tuple(parts) => parts.iter().fold(so_far, |hash, part| part.hash(hash)),
            Datum::List(list) => {
                let counted = mix(so_far, list.len() as u64);
                list.iter().fold(counted, |hash, item| item.hash(hash))
            }
            _ => so_far,
        }
    }

    pub fn holds_closure(&self) -> bool {
        match self {
            Datum::Tuple(items) => items.iter().any(Datum::holds_closure),
            Datum::List(list) => list.holds_closure(),
            _ => matches!(self, Datum::Closure(_)),
        }
    }
}

/// Whether more than `limit` values can be reached from the roots.
pub(super) fn outweighs(roots: &[Datum], limit: usize) -> bool {
    let mut seen = HashSet::new();
    let mut pending = roots.to_vec();
    let mut weight = 0;
    while weight <= limit
        && let Some(datum) = pending.pop()
    {
        weight += 1;
        match datum {
            Datum::Tuple(items) if seen.insert(items.as_ptr().addr()) => {
                pending.extend_from_slice(&items)
            }
            Datum::List(list) => match list.into_rope() {
                Rope::Leaf(items) => pending.push(Datum::Tuple(items)),
                Rope::Branch(branch) if seen.insert(Rc::as_ptr(&branch).addr()) => {
                    pending.extend(branch.halves.clone().map(Datum::from))
                }
                Rope::Branch(_) => {}
            },
            Datum::Closure(closure) if seen.insert(Rc::as_ptr(&closure).addr()) => {
                pending.extend_from_slice(&closure.captures);
            }
            Datum::Cell(cell) if seen.insert(Rc::as_ptr(&cell).addr()) => {
                pending.push(cell.content.borrow().clone())
            }
            _ => {}
        }
    }
    weight > limit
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
                Datum::Cell(cell) => {
                    pending.extend(Rc::into_inner(cell).map(|cell| cell.content.take()))
                }
                Datum::List(list) => match list.into_rope() {
                    Rope::Leaf(items) => pending.push(Datum::Tuple(items)),
                    Rope::Branch(branch) => pending.extend(
                        Rc::into_inner(branch)
                            .into_iter()
                            .flat_map(|it| it.halves.map(Datum::from)),
                    ),
                },
                Datum::Tuple(mut items) => {
                    pending.extend(
                        Rc::get_mut(&mut items)
                            .into_iter()
                            .flatten()
                            .map(std::mem::take),
                    );
                }
                _ => {}
            }
        }
    }
}

pub(super) fn replaced(items: &[Datum], index: usize, value: &Datum) -> Rc<[Datum]> {
    items
        .iter()
        .enumerate()
        .map(|(at, item)| if at == index { value } else { item }.clone())
        .collect()
}
