//! Reads and writes by routes of one or two steps, which most are. Each covers only the common forms of value, and gives
//! nothing for any other case. That is then for the whole walk in `parts.rs`.

use std::rc::Rc;

use crate::instruction::{Route, Word};
use crate::memory::Memory;
use crate::value::{Chained, Scalar, Value};
use crate::words::WordBank;

impl WordBank {
    #[inline(always)]
    fn position(&self, register: Word) -> Option<usize> {
        match self.halves(register) {
            [position, 0] => position.try_into().ok(),
            _ => None,
        }
    }
}

/// A box with one value is passed without a step.
#[inline(always)]
fn part_of(parts: &[Value], position: usize) -> Option<&Value> {
    if parts.len() > 1 {
        parts.get(position)
    } else {
        None
    }
}

impl Value {
    #[inline(always)]
    fn stored_part(&self, position: usize) -> Option<&Value> {
        match self {
            Value::List(list) if position < list.len() => list.stored(position),
            Value::Tuple(parts) | Value::Box(Chained(parts)) => part_of(parts, position),
            _ => None,
        }
    }

    #[inline(always)]
    fn word_in(&self, position: usize) -> Option<i128> {
        match self {
            Value::Tuple(parts) | Value::Box(Chained(parts)) => {
                part_of(parts, position)?.word().ok()
            }
            Value::Pair(_, words) => Some((*words.get(position)?).into()),
            Value::Link(tag, _) if position == 0 => Some((*tag).into()),
            _ => None,
        }
    }
}

/// The operands of each are a route's root and steps.
impl Memory {
    #[inline(always)]
    pub(super) fn item_word(&self, bank: &WordBank, [root, index, _]: [u16; 3]) -> Option<i128> {
        self.objects[usize::from(root)]
            .list()
            .ok()?
            .word(bank.get(index))
    }

    #[inline(always)]
    pub(super) fn field_word(&self, bank: &WordBank, [root, field, _]: [u16; 3]) -> Option<i128> {
        self.objects[usize::from(root)].word_in(bank.position(field)?)
    }

    #[inline(always)]
    pub(super) fn nested_word(
        &self,
        bank: &WordBank,
        [root, first, second]: [u16; 3],
    ) -> Option<i128> {
        let (outer, inner) = (bank.position(first)?, bank.position(second)?);
        match &self.objects[usize::from(root)] {
            Value::Link(_, target) if outer == 1 => part_of(&target.0, inner)?.word().ok(),
            whole => match whole.stored_part(outer)? {
                Value::List(list) => list.word(inner as i128),
                part => part.word_in(inner),
            },
        }
    }

    /// Reads a part into another register than its root.
    #[inline(always)]
    pub(super) fn copy_near(&mut self, bank: &WordBank, route: &Route, into: u16) -> Option<()> {
        let [whole, into] = self
            .objects
            .get_disjoint_mut([route.root.into(), usize::from(into)])
            .ok()?;
        if route.depth != 1 {
            return None;
        }
        into.copy_from(whole.stored_part(bank.position(route.index(0))?)?);
        Some(())
    }

    /// Overwrites an integer in a tuple that has one owner, and that may be an item of a list.
    #[inline(always)]
    pub(super) fn set_near(&mut self, bank: &WordBank, route: &Route, word: i128) -> Option<()> {
        let (root, first) = (
            &mut self.objects[usize::from(route.root)],
            bank.position(route.index(0))?,
        );
        let (holder, field) = match (route.depth, root) {
            (1, holder) => (holder, first),
            (2, Value::List(list)) => (list.unshared_item(first)?, bank.position(route.index(1))?),
            _ => return None,
        };
        match holder {
            Value::Tuple(parts) | Value::Box(Chained(parts)) if parts.len() > 1 => {
                Rc::get_mut(parts)?
                    .get_mut(field)?
                    .overwrite(Value::int(word))
            }
            Value::Pair(scalars, words) if field < 2 => {
                (words[field], scalars[field]) = (word.try_into().ok()?, Scalar::Int)
            }
            _ => return None,
        }
        Some(())
    }
}
