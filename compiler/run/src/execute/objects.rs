//! The instructions on tuples, arrays, closures, boxes and cells.

use std::cell::RefCell;
use std::rc::Rc;

use bils::helper::Fault;

use super::processor::Result;
use crate::instruction::{Accessor, CLOSURE, Object, Slot};
use crate::memory::Memory;
use crate::meter::Trap;
use crate::value::list::List;
use crate::value::{Kind, Value};
use crate::words::WordBank;

const ACCESS_COST: i64 = 12;

impl Memory {
    #[inline(never)]
    pub(super) fn transfer(&mut self, bank: &mut WordBank, from: Slot, into: Slot) -> Result {
        if let Slot::Object(register) = from
            && let Some([source, into]) = self.apart(register, into)
        {
            into.copy_from(source);
            return Ok(());
        }
        let value = self.read(bank, from);
        Ok(self.write(bank, into, value)?)
    }

    #[inline(always)]
    fn gather(&mut self, bank: &WordBank, slots: &[Slot]) -> Result<Rc<[Value]>> {
        self.meter.allocate::<Value>(slots.len() + 1)?;
        let mut parts: Rc<[Value]> = slots.iter().map(|_| Value::Unit).collect();
        for (part, slot) in Rc::get_mut(&mut parts)
            .ok_or(Trap::Stuck)?
            .iter_mut()
            .zip(slots)
        {
            self.read_to(bank, *slot, |value| part.put(value));
        }
        Ok(parts)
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
            self.set_object(into, Value::node(Kind::Tuple, parts));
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
        let captures = self.gather(bank, captures)?;
        self.set_object(into, Value::closure(function, captures));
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
        let Value::Node(Kind::Closure, _, captures) = self.object(CLOSURE) else {
            return Err(Trap::Stuck.into());
        };
        let captures = captures.0.clone();
        Ok(self.write_copy(bank, into, captures.get(index as usize).ok_or(Trap::Stuck)?)?)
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
        self.set_object(into, Value::node(Kind::Tuple, parts.collect()));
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
            _ => Value::node(Kind::Tuple, list.iter().collect()),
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

    /// Whether the closure is an accessor, whose work is then done.
    #[inline(never)]
    pub(super) fn access(
        &mut self,
        bank: &mut WordBank,
        accessors: &[Option<Accessor>],
        closure: Object,
        argument: Slot,
        into: Slot,
    ) -> Result<bool> {
        let Some((function, [Value::Cell(cell), ..])) =
            self.objects[usize::from(closure)].as_closure()
        else {
            return Ok(false);
        };
        let Some(accessor) = accessors[function] else {
            return Ok(false);
        };
        let cell = cell.clone();
        self.meter.fuel -= ACCESS_COST;
        match accessor {
            Accessor::Get => self.write_copy(bank, into, &cell.borrow())?,
            Accessor::Set => {
                self.store_in(bank, &cell, argument);
                self.write_copy(bank, into, &Value::Unit)?;
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn store_in(&mut self, bank: &WordBank, cell: &RefCell<Value>, value: Slot) {
        let mut content = cell.borrow_mut();
        self.read_to(bank, value, |value| content.overwrite(value));
    }

    #[inline(never)]
    pub(super) fn load(&mut self, bank: &mut WordBank, cell: Object, into: Slot) -> Result {
        let cell = self.object(cell).cell()?.clone();
        Ok(self.write_copy(bank, into, &cell.borrow())?)
    }

    #[inline(never)]
    pub(super) fn store(&mut self, bank: &WordBank, cell: Object, value: Slot) -> Result {
        let cell = self.object(cell).cell()?.clone();
        self.store_in(bank, &cell, value);
        Ok(())
    }
}
