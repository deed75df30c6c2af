//! All that a run holds, but for its words. The loop keeps the address of those in a register of its own.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Weak;

use bils::helper::Fault;

use crate::instruction::{Changed, Object, SCRATCH, Slot, Word};
use crate::meter::{Meter, Trap};
use crate::value::Value;
use crate::words::WordBank;

pub(crate) struct Memory {
    pub objects: Vec<Value>,
    pub meter: Meter,
    pub frames: Vec<Frame>,
    pub saved_words: Vec<[u64; 2]>,
    pub saved_objects: Vec<Value>,
    /// A cell may come to hold a closure that captures it, so each is emptied at the end of a run.
    pub cells: Vec<Weak<RefCell<Value>>>,
    pub fault: Option<Fault>,
    /// The step of a route at which an index was out of bounds.
    pub failed_step: u8,
}

/// An open call.
pub(crate) struct Frame {
    /// Where it returns to.
    pub next: u32,
    /// The register that the return restores, and what that held.
    pub saved: Word,
    pub halves: [u64; 2],
}

impl Frame {
    pub fn returning_to(next: u32) -> Frame {
        Frame {
            next,
            saved: SCRATCH,
            halves: [0; 2],
        }
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        self.end_run();
    }
}

impl Memory {
    pub fn new(objects: usize) -> Memory {
        Memory {
            objects: vec![Value::Unit; objects],
            meter: Meter::default(),
            frames: Vec::new(),
            saved_words: Vec::new(),
            saved_objects: Vec::new(),
            cells: Vec::new(),
            fault: None,
            failed_step: 0,
        }
    }

    /// What it leaves in the registers is overwritten before the next run reads it.
    pub fn end_run(&mut self) {
        for cell in self.cells.drain(..).filter_map(|cell| cell.upgrade()) {
            cell.take();
        }
        self.frames.clear();
        self.saved_words.clear();
        self.saved_objects.clear();
        self.meter = Meter::default();
    }

    #[inline(always)]
    pub fn object(&mut self, register: Object) -> &mut Value {
        &mut self.objects[usize::from(register)]
    }

    /// The value is kept from a panic's drop, as in [`Value::overwrite`].
    #[inline(always)]
    pub fn set_object(&mut self, register: Object, value: Value) {
        let value = ManuallyDrop::new(value);
        self.object(register)
            .overwrite(ManuallyDrop::into_inner(value));
    }

    #[inline(always)]
    pub fn read(&mut self, bank: &WordBank, slot: Slot) -> Value {
        let mut read = Value::Unit;
        self.read_to(bank, slot, |value| read.put(value));
        read
    }

    /// Hands the value on as [`Value::copy_to`] does.
    #[inline(always)]
    pub fn read_to(&mut self, bank: &WordBank, slot: Slot, receiver: impl FnOnce(Value)) {
        match slot {
            Slot::Last(register) => self.object(register).move_to(receiver),
            Slot::Object(register) => self.object(register).copy_to(receiver),
            Slot::Int(register) => receiver(Value::int(bank.get(register))),
            Slot::Bool(register) => receiver(Value::Bool(bank.get(register) != 0)),
            Slot::Float(format, register) => {
                receiver(Value::int(format.rank_of(bank.float(register)).into()))
            }
            Slot::Nowhere => receiver(Value::Unit),
        }
    }

    #[inline(always)]
    pub fn write(&mut self, bank: &mut WordBank, slot: Slot, value: Value) -> Result<(), Trap> {
        let Slot::Object(register) = slot else {
            return self.write_copy(bank, slot, &value);
        };
        self.set_object(register, value);
        Ok(())
    }

    #[inline(always)]
    pub fn write_copy(
        &mut self,
        bank: &mut WordBank,
        slot: Slot,
        value: &Value,
    ) -> Result<(), Trap> {
        match slot {
            Slot::Object(register) | Slot::Last(register) => self.object(register).copy_from(value),
            Slot::Int(register) | Slot::Bool(register) => bank.set(register, value.word()?),
            Slot::Float(format, register) => bank.set_float(register, value.float(format)?),
            Slot::Nowhere => {}
        }
        Ok(())
    }

    /// Moves the value to where it is changed.
    #[inline(always)]
    pub fn changed(&mut self, bank: &WordBank, &Changed { from, into }: &Changed) -> Object {
        if from != Slot::Last(into) {
            let value = self.read(bank, from);
            self.set_object(into, value);
        }
        into
    }
}
