//! The quick paths into a list. They make no call, and give nothing for a case that would need one.

use std::rc::Rc;

use super::List;
use super::buffer::Items;
use crate::meter::Meter;
use crate::value::{Scalar, Value};

impl List {
    /// In its buffer.
    #[inline(always)]
    fn position(&self, index: usize) -> Option<usize> {
        (index < self.len()).then_some(self.start as usize + index)
    }

    /// Nothing if it has another owner, or an index of keys that the change may concern.
    #[inline(always)]
    fn unshared_items(&mut self, may_change_key: bool) -> Option<&mut Items> {
        let buffer = Rc::get_mut(&mut self.buffer)?;
        if may_change_key && buffer.keys.get_mut().is_some() {
            return None;
        }
        Some(&mut buffer.items)
    }

    #[inline(always)]
    pub fn is_narrow(&self) -> bool {
        !matches!(self.buffer.items, Items::Values(_) | Items::Tree(_))
    }

    /// Nothing if the buffer has a narrow form.
    #[inline(always)]
    pub fn stored(&self, index: usize) -> Option<&Value> {
        self.buffer.items.stored(self.position(index)?)
    }

    #[inline(always)]
    pub fn unshared_item(&mut self, index: usize, may_change_key: bool) -> Option<&mut Value> {
        let position = self.position(index)?;
        match self.unshared_items(may_change_key)? {
            Items::Values(items) => items.get_mut(position),
            _ => None,
        }
    }

    /// As an integer register holds the item.
    #[inline(always)]
    pub fn word(&self, index: usize) -> Option<i128> {
        let position = self.position(index)?;
        match &self.buffer.items {
            Items::Words(items) => return Some((*items.get(position)?).into()),
            Items::Bytes(items) => return Some((*items.get(position)?).into()),
            // This keeps the compiler from making a table of jumps, which is slower.
            _ => std::hint::black_box(()),
        }
        match &self.buffer.items {
            Items::Bools(items) => Some((*items.get(position)?).into()),
            other => other.stored(position)?.word().ok(),
        }
    }

    #[inline(always)]
    pub fn overwrite_word(&mut self, index: usize, scalar: Scalar, word: i128) -> Option<()> {
        let position = self.position(index)?;
        match (self.unshared_items(true)?, scalar) {
            (Items::Words(items), Scalar::Int) => {
                *items.get_mut(position)? = word.try_into().ok()?
            }
            (Items::Bytes(items), Scalar::Int) => {
                *items.get_mut(position)? = word.try_into().ok()?
            }
            (Items::Bools(items), Scalar::Bool) => *items.get_mut(position)? = word != 0,
            (Items::Values(items), _) => items.get_mut(position)?.replace_scalar(scalar, word)?,
            _ => return None,
        }
        Some(())
    }

    #[inline(always)]
    pub fn push_word(&mut self, scalar: Scalar, word: i128, meter: &mut Meter) -> Option<()> {
        #[inline(always)]
        fn push<T: Copy>(items: &mut Vec<T>, end: usize, item: T, meter: &mut Meter) -> Option<()> {
            has_room(items, end)?;
            items.push(item);
            meter.bytes += size_of::<T>();
            Some(())
        }
        let end = self.window().end;
        match (self.unshared_items(true)?, scalar) {
            (Items::Words(items), Scalar::Int) => push(items, end, word.try_into().ok()?, meter)?,
            (Items::Bytes(items), Scalar::Int) => push(items, end, word.try_into().ok()?, meter)?,
            (Items::Bools(items), Scalar::Bool) => push(items, end, word != 0, meter)?,
            _ => return None,
        }
        self.length += 1;
        Some(())
    }

    /// A number's digits are put in front, one by one.
    #[inline(always)]
    pub fn prepend_byte(&mut self, byte: u8) -> Option<()> {
        let start = self.start.checked_sub(1)?;
        let Items::Bytes(bytes) = self.unshared_items(true)? else {
            return None;
        };
        *bytes.get_mut(start as usize)? = byte;
        (self.start, self.length) = (start, self.length + 1);
        Some(())
    }

    /// Takes the value out of where it is.
    #[inline(always)]
    pub fn push_last(&mut self, value: &mut Value, meter: &mut Meter) -> Option<()> {
        let end = self.window().end;
        let Items::Values(items) = self.unshared_items(true)? else {
            return None;
        };
        has_room(items, end)?;
        value.move_to(|value| value.push_within(items));
        meter.bytes += size_of::<Value>();
        self.length += 1;
        Some(())
    }
}

/// For one more after a list that ends here.
#[inline(always)]
fn has_room<T>(items: &Vec<T>, end: usize) -> Option<()> {
    (items.len() == end && items.len() != items.capacity()).then_some(())
}
