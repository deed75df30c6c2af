//! A list is a window on a buffer. It is changed in place if nothing else uses that buffer, and else copied first.

mod buffer;
mod keys;
mod middle;
mod quick;
#[cfg(test)]
mod tests;
mod tree;

use std::ops::Range;
use std::rc::Rc;

use super::{Scalar, Value};
use crate::meter::{Meter, Trap};
use buffer::{Buffer, Item, Items, each_form};

/// A list that is copied in order to grow gets room for at least this many more items.
const LEAST_ROOM: usize = 8;

#[derive(Clone)]
pub(crate) struct List {
    buffer: Rc<Buffer>,
    start: u32,
    length: u32,
}

impl List {
    pub fn new(values: Vec<Value>) -> List {
        List::whole(Items::new(values))
    }

    fn whole(items: Items) -> List {
        List {
            length: items.len() as u32,
            start: 0,
            buffer: Rc::new(items.into()),
        }
    }

    pub fn repeat(value: Value, count: usize, meter: &mut Meter) -> Result<List, Trap> {
        Items::repeat(value, count, meter).map(List::whole)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length as usize
    }

    fn window(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }

    fn as_bytes(&self) -> Option<&[u8]> {
        Some(&u8::of(&self.buffer.items)?[self.window()])
    }

    /// The index must be within the list, here and below.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Value {
        let index = self.start as usize + index;
        each_form!(&self.buffer.items, items => items[index].unpack(), tree => tree.get(index).clone())
    }

    /// Nothing unless the buffer has a narrow form.
    #[inline(always)]
    pub fn packed(&self, index: usize) -> Option<(Scalar, i64)> {
        let index = self.start as usize + index;
        Some(match &self.buffer.items {
            Items::Bools(items) => (Scalar::Bool, (*items.get(index)?).into()),
            Items::Bytes(items) => (Scalar::Int, (*items.get(index)?).into()),
            Items::Words(items) => (Scalar::Int, *items.get(index)?),
            Items::Values(_) | Items::Tree(_) => return None,
        })
    }

    /// For a change within an item, whose first part may be the key that it is found by.
    #[inline(always)]
    pub fn stored_mut(
        &mut self,
        index: usize,
        may_change_key: bool,
        meter: &mut Meter,
    ) -> Result<&mut Value, Trap> {
        let (buffer, start) = self.own(meter)?;
        if may_change_key && buffer.keys.get_mut().is_some() {
            buffer.keys.take();
        }
        match &mut buffer.items {
            Items::Values(items) => items.get_mut(start + index).ok_or(Trap::Stuck),
            Items::Tree(tree) => Ok(tree.get_mut(start + index)),
            _ => Err(Trap::Stuck),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Gives it a flat buffer of its own, with room for so many items before and after its own.
    #[inline(never)]
    fn detach(&mut self, before: usize, after: usize, meter: &mut Meter) -> Result<(), Trap> {
        let copy = self
            .buffer
            .items
            .copy(self.window(), before, after, meter)?;
        (self.buffer, self.start) = (Rc::new(copy.into()), before as u32);
        Ok(())
    }

    /// So that it does not keep a much longer list from being changed in place.
    pub fn compact(&mut self, meter: &mut Meter) -> Result<(), Trap> {
        if self.buffer.items.len() > 2 * self.len() + 2 * LEAST_ROOM {
            self.detach(0, 0, meter)?;
        }
        Ok(())
    }

    /// The buffer, and where the list starts in it.
    #[inline(always)]
    fn own(&mut self, meter: &mut Meter) -> Result<(&mut Buffer, usize), Trap> {
        if self.owners() > 1 {
            self.detach(0, 0, meter)?;
        }
        Ok((
            Rc::get_mut(&mut self.buffer).ok_or(Trap::Stuck)?,
            self.start as usize,
        ))
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: Value, meter: &mut Meter) -> Result<(), Trap> {
        let (buffer, start) = self.own(meter)?;
        let written = each_form!(
            &mut buffer.items,
            items => Item::pack(value).map(|item| items[start + index] = item),
            tree => {
                *tree.get_mut(start + index) = value;
                Ok(())
            }
        );
        buffer.note_write(start + index);
        match written {
            Ok(()) => Ok(()),
            Err(value) => self.set_wider(index, value, meter),
        }
    }

    #[inline(never)]
    fn set_wider(&mut self, index: usize, value: Value, meter: &mut Meter) -> Result<(), Trap> {
        fn widened<T: Item>(
            items: impl Iterator<Item = T>,
            length: usize,
            index: usize,
            item: T,
        ) -> List {
            let mut wider = Vec::with_capacity(length.max(LEAST_ROOM));
            wider.extend(items);
            wider[index] = item;
            List::whole(T::form(wider))
        }
        let length = self.len();
        *self = match (self.as_bytes(), value) {
            (Some(bytes), Value::Int(word)) if let Ok(word) = i64::try_from(word.get()) => {
                meter.allocate::<i64>(length)?;
                widened(
                    bytes.iter().map(|byte| i64::from(*byte)),
                    length,
                    index,
                    word,
                )
            }
            // An empty list starts as one of bytes.
            (_, Value::Bool(item)) if length == 1 => widened([item].into_iter(), 1, 0, item),
            (_, value) => {
                meter.allocate::<Value>(length)?;
                widened(self.iter(), length, index, value)
            }
        };
        Ok(())
    }

    /// Lets go of an item that will be overwritten before it is read.
    #[inline]
    pub fn release(&mut self, index: usize, meter: &mut Meter) -> Result<(), Trap> {
        let (buffer, start) = self.own(meter)?;
        match &mut buffer.items {
            Items::Values(items) => items[start + index] = Value::Unit,
            Items::Tree(tree) => *tree.get_mut(start + index) = Value::Unit,
            _ => {}
        }
        Ok(())
    }

    pub fn push(&mut self, mut value: Value, meter: &mut Meter) -> Result<(), Trap> {
        let pushed = match value {
            Value::Int(word) => self.push_word(Scalar::Int, word.get(), meter),
            _ => None,
        };
        if pushed.is_some() || self.push_last(&mut value, meter).is_some() {
            return Ok(());
        }
        self.grow(1, meter)?;
        self.set(self.len() - 1, value, meter)
    }

    /// Adds items at the end, which must then be overwritten.
    fn grow(&mut self, count: usize, meter: &mut Meter) -> Result<(), Trap> {
        // A queue moves along its buffer.
        if self.owners() > 1 || self.start > 2 * self.length + 16 {
            self.detach(0, count.max(LEAST_ROOM), meter)?;
        }
        let length = self.len() + count;
        let (buffer, start) = self.own(meter)?;
        meter.allocate::<u8>(count.saturating_mul(buffer.items.width()))?;
        buffer.items.resize(start + length);
        self.length = length as u32;
        Ok(())
    }

    /// Adds items at the front, which must then be overwritten.
    fn grow_front(&mut self, count: usize, meter: &mut Meter) -> Result<(), Trap> {
        if self.owners() > 1 || (self.start as usize) < count {
            self.detach(count + LEAST_ROOM.max(self.len() / 2), 0, meter)?;
        }
        self.start -= count as u32;
        self.length += count as u32;
        Ok(())
    }

    /// The shorter list is copied into the buffer of the longer, if that has no other owner.
    pub fn append(&mut self, mut back: List, meter: &mut Meter) -> Result<(), Trap> {
        let (count, length) = (back.len(), self.len());
        if length == 0 && (back.owners() == 1 || self.owners() > 1) {
            *self = back;
            if self.owners() > 1 {
                self.compact(meter)?;
            }
        } else if length + LEAST_ROOM < count && back.owners() == 1 {
            back.grow_front(length, meter)?;
            back.splice(0, self, meter)?;
            *self = back;
        } else if count == 1 {
            self.push(back.get(0), meter)?;
        } else if count > 0 {
            self.grow(count, meter)?;
            self.splice(length, &back, meter)?;
        }
        Ok(())
    }

    /// Overwrites the items from `first` on.
    pub fn splice(&mut self, first: usize, part: &List, meter: &mut Meter) -> Result<(), Trap> {
        /// Whether the source has the same form.
        fn overwrite<T: Item>(items: &mut [T], source: &List, meter: &mut Meter) -> bool {
            let Some(new) = T::of(&source.buffer.items) else {
                return false;
            };
            meter.copy::<T>(source.len());
            items[..source.len()].clone_from_slice(&new[source.window()]);
            true
        }
        let is_there = Rc::ptr_eq(&self.buffer, &part.buffer)
            && self.window().start + first == part.window().start;
        if is_there || part.len() == 0 {
            return Ok(());
        }
        let (buffer, start) = self.own(meter)?;
        buffer.keys.take();
        if !each_form!(&mut buffer.items, items => overwrite(&mut items[start + first..], part, meter), _ => false)
        {
            meter.copy::<Value>(part.len());
            for (index, item) in (first..).zip(part.iter()) {
                self.set(index, item, meter)?;
            }
        }
        Ok(())
    }

    /// A slice of a list that lives on.
    #[inline(always)]
    pub fn window_on(&self, range: Range<usize>) -> List {
        List {
            buffer: self.buffer.clone(),
            start: self.start + range.start as u32,
            length: range.len() as u32,
        }
    }

    #[inline]
    pub fn slice(&mut self, range: Range<usize>) {
        let old = self.window();
        (self.start, self.length) = (self.start + range.start as u32, range.len() as u32);
        let new = self.window();
        // What is cut off may be all that keeps another value from being changed in place.
        if let Some(buffer) = Rc::get_mut(&mut self.buffer) {
            buffer.items.resize(new.end);
            if let Items::Values(items) = &mut buffer.items {
                items[old.start..new.start].fill(Value::Unit);
            }
        }
    }

    #[inline(always)]
    pub fn owners(&self) -> usize {
        Rc::strong_count(&self.buffer)
    }

    pub fn address(&self) -> usize {
        Rc::as_ptr(&self.buffer).addr()
    }

    /// The size of its buffer.
    pub fn bytes(&self) -> usize {
        size_of::<Buffer>() * 2 + self.buffer.items.len() * self.buffer.items.width()
    }

    /// Those in its buffer that may hold others.
    pub fn values(&self) -> &[Vec<Value>] {
        match &self.buffer.items {
            Items::Values(items) => std::slice::from_ref(items),
            Items::Tree(tree) => tree.leaves(),
            _ => &[],
        }
    }

    pub fn values_if_unshared(&mut self) -> &mut [Vec<Value>] {
        match Rc::get_mut(&mut self.buffer).map(|buffer| &mut buffer.items) {
            Some(Items::Values(items)) => std::slice::from_mut(items),
            Some(Items::Tree(tree)) => tree.leaves_mut(),
            _ => &mut [],
        }
    }
}
