//! The instructions on saved registers, tuples, arrays, closures, boxes and cells.

use std::cell::RefCell;
use std::rc::Rc;

use bils::helper::Fault;

use super::Result;
use crate::instruction::{CLOSURE, Object, Saved, Slot, Word};
use crate::list::List;
use crate::memory::Memory;
use crate::meter::Trap;
use crate::value::{Chained, Value};

impl Memory {
    #[inline(never)]
    pub(super) fn transfer(&mut self, from: Slot, into: Slot) -> Result {
        if let Slot::Object(register) | Slot::Last(register) = from
            && let Some([source, into]) = self.apart(register, into)
        {
            match from {
                Slot::Last(_) => into.overwrite(std::mem::take(source)),
                _ => into.copy_from(source),
            }
            return Ok(());
        }
        let value = self.read(from);
        Ok(self.write(into, value)?)
    }

    #[inline(never)]
    pub(super) fn save_words(&mut self, saved: &Saved) {
        for word in saved.words() {
            self.saved_words.push(self.words.halves(word));
        }
    }

    #[inline(always)]
    pub(super) fn restore_word(&mut self, into: Word) -> Result {
        let halves = self.saved_words.pop().ok_or(Trap::Stuck)?;
        self.words.set_halves(into, halves);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn restore_words(&mut self, saved: &Saved) -> Result {
        saved
            .words()
            .rev()
            .try_for_each(|word| self.restore_word(word))
    }

    #[inline(never)]
    pub(super) fn save(&mut self, from: Slot) {
        let value = self.read(from);
        self.saved_objects.push(value);
    }

    #[inline(never)]
    pub(super) fn restore(&mut self, into: Object) -> Result {
        let value = self.saved_objects.pop().ok_or(Trap::Stuck)?;
        self.set_object(into, value);
        Ok(())
    }

    #[inline(always)]
    fn gather(&mut self, slots: &[Slot]) -> Result<Rc<[Value]>> {
        self.meter.allocate::<Value>(slots.len() + 1)?;
        Ok(slots.iter().map(|slot| self.read(*slot)).collect())
    }

    #[inline(never)]
    pub(super) fn tuple(&mut self, parts: &[Slot], into: Object) -> Result {
        if let [first, second] = *parts {
            let pair = Value::pair(self.read(first), self.read(second), &mut self.meter)?;
            self.set_object(into, pair);
        } else {
            let parts = self.gather(parts)?;
            self.set_object(into, Value::Tuple(parts));
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn closure(&mut self, function: u32, captures: &[Slot], into: Object) -> Result {
        let captures = Chained(self.gather(captures)?);
        self.set_object(into, Value::Closure(captures, function));
        Ok(())
    }

    /// An operand and a result, if they are two objects.
    #[inline(always)]
    fn apart(&mut self, from: Object, into: Slot) -> Option<[&mut Value; 2]> {
        let Slot::Object(into) = into else {
            return None;
        };
        self.objects
            .get_disjoint_mut([from.into(), usize::from(into)])
            .ok()
    }

    #[inline(never)]
    pub(super) fn capture(&mut self, index: u32, into: Slot) -> Result {
        let Value::Closure(Chained(captures), _) = self.object(CLOSURE) else {
            return Err(Trap::Stuck.into());
        };
        let capture = captures.get(index as usize).ok_or(Trap::Stuck)?.clone();
        Ok(self.write(into, capture)?)
    }

    #[inline(never)]
    pub(super) fn array_repeat(&mut self, value: Slot, length: u32, into: Object) -> Result {
        self.meter.allocate::<Value>(length as usize)?;
        let parts = std::iter::repeat_n(self.read(value), length as usize);
        self.set_object(into, Value::Tuple(parts.collect()));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn array_to_list(&mut self, array: Object, into: Object) -> Result {
        let parts: Vec<Value> = self.object(array).parts().collect();
        self.meter.allocate::<Value>(parts.len())?;
        self.set_object(into, Value::List(List::new(parts)));
        Ok(())
    }

    /// An array is a tuple, its one item, or `()`.
    #[inline(never)]
    pub(super) fn list_to_array(&mut self, list: Object, length: u32, into: Object) -> Result {
        let (list, expected) = (self.object(list).list()?.clone(), length as usize);
        if list.len() != expected {
            return Err(self.panic(Fault::Length {
                expected,
                found: list.len(),
            }));
        }
        self.meter.allocate::<Value>(expected)?;
        let array = match expected {
            0 => Value::Unit,
            1 => list.get(0),
            _ => Value::Tuple(list.iter().collect()),
        };
        self.set_object(into, array);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn make_box(&mut self, value: Slot, into: Object) {
        let pointer = self.read(value).boxed();
        self.set_object(into, pointer);
    }

    #[inline(never)]
    pub(super) fn unbox(&mut self, pointer: Object, into: Slot) -> Result {
        if let Some([pointer, into]) = self.apart(pointer, into) {
            return Ok(pointer.unbox_into(into)?);
        }
        let mut value = Value::Unit;
        self.object(pointer).unbox_into(&mut value)?;
        Ok(self.write(into, value)?)
    }

    #[inline(never)]
    pub(super) fn new_cell(&mut self, content: Slot, into: Object) -> Result {
        self.meter.allocate::<Value>(3)?;
        if self.cells.len() == self.cells.capacity() {
            self.cells.retain(|cell| cell.strong_count() > 0);
            self.cells.reserve(self.cells.len().max(64));
        }
        let cell = Rc::new(RefCell::new(self.read(content)));
        self.cells.push(Rc::downgrade(&cell));
        self.set_object(into, Value::Cell(cell));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn load(&mut self, cell: Object, into: Slot) -> Result {
        let content = self.object(cell).cell()?.borrow().clone();
        Ok(self.write(into, content)?)
    }

    #[inline(never)]
    pub(super) fn store(&mut self, cell: Object, value: Slot) -> Result {
        let value = self.read(value);
        self.object(cell).cell()?.replace(value);
        Ok(())
    }
}
