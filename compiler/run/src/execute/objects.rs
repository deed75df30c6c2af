//! The instructions on saved registers, tuples, arrays, closures, boxes and cells.

use std::cell::RefCell;
use std::rc::Rc;

use bils::helper::Fault;

use super::Result;
use crate::instruction::{CLOSURE, Object, Saved, Slot, Word};
use crate::memory::Memory;
use crate::meter::Trap;
use crate::value::list::List;
use crate::value::{Chained, Value};
use crate::words::WordBank;

impl Memory {
    #[inline(never)]
    pub(super) fn transfer(&mut self, bank: &mut WordBank, from: Slot, into: Slot) -> Result {
        if let Slot::Object(register) | Slot::Last(register) = from
            && let Some([source, into]) = self.apart(register, into)
        {
            match from {
                Slot::Last(_) => into.overwrite(std::mem::take(source)),
                _ => into.copy_from(source),
            }
            return Ok(());
        }
        let value = self.read(bank, from);
        Ok(self.write(bank, into, value)?)
    }

    #[inline(never)]
    pub(super) fn save_words(&mut self, bank: &WordBank, saved: &Saved) {
        for word in saved.words() {
            self.saved_words.push(bank.halves(word));
        }
    }

    #[inline(always)]
    pub(super) fn restore_word(&mut self, bank: &mut WordBank, into: Word) -> Result {
        let halves = self.saved_words.pop().ok_or(Trap::Stuck)?;
        bank.set_halves(into, halves);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn restore_words(&mut self, bank: &mut WordBank, saved: &Saved) -> Result {
        saved
            .words()
            .rev()
            .try_for_each(|word| self.restore_word(bank, word))
    }

    #[inline(never)]
    pub(super) fn save(&mut self, from: Object) {
        self.saved_objects.push(Value::Unit);
        if let Some(saved) = self.saved_objects.last_mut() {
            saved.copy_from(&self.objects[usize::from(from)]);
        }
    }

    #[inline(never)]
    pub(super) fn move_last(&mut self, from: Object, into: Object) {
        if let Ok([from, into]) = self
            .objects
            .get_disjoint_mut([from.into(), usize::from(into)])
        {
            into.take_from(from);
        }
    }

    #[inline(never)]
    pub(super) fn save_last(&mut self, from: Object) {
        self.saved_objects.push(Value::Unit);
        if let Some(saved) = self.saved_objects.last_mut() {
            saved.take_from(&mut self.objects[usize::from(from)]);
        }
    }

    #[inline(never)]
    pub(super) fn restore(&mut self, into: Object) -> Result {
        let saved = self.saved_objects.last_mut().ok_or(Trap::Stuck)?;
        self.objects[usize::from(into)].take_from(saved);
        std::mem::forget(self.saved_objects.pop());
        Ok(())
    }

    #[inline(always)]
    fn gather(&mut self, bank: &WordBank, slots: &[Slot]) -> Result<Rc<[Value]>> {
        self.meter.allocate::<Value>(slots.len() + 1)?;
        Ok(slots.iter().map(|slot| self.read(bank, *slot)).collect())
    }

    #[inline(never)]
    pub(super) fn tuple(&mut self, bank: &WordBank, parts: &[Slot], into: Object) -> Result {
        if let [first, second] = *parts {
            let pair = Value::pair(
                self.read(bank, first),
                self.read(bank, second),
                &mut self.meter,
            )?;
            self.set_object(into, pair);
        } else {
            let parts = self.gather(bank, parts)?;
            self.set_object(into, Value::Tuple(parts));
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn closure(
        &mut self,
        bank: &WordBank,
        function: u32,
        captures: &[Slot],
        into: Object,
    ) -> Result {
        let captures = Chained(self.gather(bank, captures)?);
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
    pub(super) fn capture(&mut self, bank: &mut WordBank, index: u32, into: Slot) -> Result {
        let Value::Closure(Chained(captures), _) = self.object(CLOSURE) else {
            return Err(Trap::Stuck.into());
        };
        let capture = captures.get(index as usize).ok_or(Trap::Stuck)?.clone();
        Ok(self.write(bank, into, capture)?)
    }

    #[inline(never)]
    pub(super) fn array_repeat(
        &mut self,
        bank: &WordBank,
        value: Slot,
        length: u32,
        into: Object,
    ) -> Result {
        self.meter.allocate::<Value>(length as usize)?;
        let parts = std::iter::repeat_n(self.read(bank, value), length as usize);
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
    pub(super) fn make_box(&mut self, bank: &WordBank, value: Slot, into: Object) {
        let pointer = self.read(bank, value).boxed();
        self.set_object(into, pointer);
    }

    #[inline(never)]
    pub(super) fn unbox(&mut self, bank: &mut WordBank, pointer: Object, into: Slot) -> Result {
        if let Some([pointer, into]) = self.apart(pointer, into) {
            return Ok(pointer.unbox_into(into)?);
        }
        let mut value = Value::Unit;
        self.object(pointer).unbox_into(&mut value)?;
        Ok(self.write(bank, into, value)?)
    }

    #[inline(never)]
    pub(super) fn new_cell(&mut self, bank: &WordBank, content: Slot, into: Object) -> Result {
        self.meter.allocate::<Value>(3)?;
        if self.cells.len() == self.cells.capacity() {
            self.cells.retain(|cell| cell.strong_count() > 0);
            self.cells.reserve(self.cells.len().max(64));
        }
        let cell = Rc::new(RefCell::new(self.read(bank, content)));
        self.cells.push(Rc::downgrade(&cell));
        self.set_object(into, Value::Cell(cell));
        Ok(())
    }

    #[inline(never)]
    pub(super) fn load(&mut self, bank: &mut WordBank, cell: Object, into: Slot) -> Result {
        let content = self.object(cell).cell()?.borrow().clone();
        Ok(self.write(bank, into, content)?)
    }

    #[inline(never)]
    pub(super) fn store(&mut self, bank: &WordBank, cell: Object, value: Slot) -> Result {
        let value = self.read(bank, value);
        self.object(cell).cell()?.replace(value);
        Ok(())
    }
}
