//! Changes in the middle of a list. They shift its items, until a tree would be quicker.

use std::ops::Range;
use std::rc::Rc;

use super::List;
use super::buffer::{Items, each_form};
use super::tree::Tree;
use crate::meter::{Meter, Trap};
use crate::value::Value;

/// A tree is no quicker than shifting this many bytes.
const LONGEST_SHIFT: usize = 4096;
/// A buffer becomes a tree once it has shifted this many bytes for each item. Reading a tree is slower.
const SHIFTS_BEFORE_TREE: usize = 1024;
/// The fuel for a change to a tree.
const TREE_COST: i64 = 64;

impl List {
    /// The index may be the length. The items on the shorter side of it make room.
    pub fn insert(&mut self, index: usize, value: Value, meter: &mut Meter) -> Result<(), Trap> {
        let after = self.len() - index;
        if after == 0 && index > 0 && !matches!(self.buffer.items, Items::Tree(_)) {
            self.push(value, meter)?;
        } else if let Some((tree, start)) = self.tree_for(index.min(after), meter)? {
            meter.allocate::<Value>(2)?;
            tree.insert(start + index, value);
            self.length += 1;
        } else if index <= after {
            self.grow_front(1, meter)?;
            self.set(0, value, meter)?;
            self.rotate(0..index + 1, 1, meter)?;
        } else {
            self.push(value, meter)?;
            self.rotate(index..self.len(), after, meter)?;
        }
        Ok(())
    }

    /// The items on the shorter side of the range fill the gap.
    pub fn remove(&mut self, range: Range<usize>, meter: &mut Meter) -> Result<(), Trap> {
        let (length, count) = (self.len(), range.len());
        let (before, after) = (range.start, length - range.end);
        if count == 1
            && let Some((tree, start)) = self.tree_for(before.min(after), meter)?
        {
            tree.remove(start + range.start);
            self.length -= 1;
        } else if before <= after {
            self.rotate(0..range.end, before, meter)?;
            self.slice(count..length);
        } else {
            self.rotate(range.start..length, count, meter)?;
            self.slice(0..length - count);
        }
        Ok(())
    }

    /// Its own tree and where it starts there, if it has one or is now better off with one than with this shift.
    fn tree_for(
        &mut self,
        shift: usize,
        meter: &mut Meter,
    ) -> Result<Option<(&mut Tree, usize)>, Trap> {
        let length = self.len();
        let Some(buffer) = Rc::get_mut(&mut self.buffer) else {
            return Ok(None);
        };
        let bytes = shift * buffer.items.width();
        // A text would take many times its size.
        if bytes > LONGEST_SHIFT && !matches!(buffer.items, Items::Bytes(_) | Items::Tree(_)) {
            buffer.shifted = buffer.shifted.saturating_add(bytes);
            if buffer.shifted / SHIFTS_BEFORE_TREE > length {
                meter.allocate::<Value>(2 * length)?;
                *self = List::whole(Items::Tree(Box::new(Tree::new(self.iter()))));
            }
        }
        let (buffer, start) = self.own(meter)?;
        let Items::Tree(tree) = &mut buffer.items else {
            return Ok(None);
        };
        buffer.keys.take();
        meter.fuel -= TREE_COST;
        Ok(Some((tree, start)))
    }

    /// Moves the first `count` items of the range to its end.
    fn rotate(&mut self, range: Range<usize>, count: usize, meter: &mut Meter) -> Result<(), Trap> {
        if count == 0 || count == range.len() {
            return Ok(());
        }
        if let Items::Tree(_) = self.buffer.items {
            self.detach(0, 0, meter)?;
        }
        let (buffer, start) = self.own(meter)?;
        buffer.keys.take();
        // A shift is quicker than a copy.
        meter.copy::<u8>(range.len() * buffer.items.width() / 4);
        each_form!(&mut buffer.items, items => items[start..][range].rotate_left(count), _ => {});
        Ok(())
    }
}
