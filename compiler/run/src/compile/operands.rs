//! The slots and registers in which an instruction finds its operands.

use bils::code::{Operand, Register};
use bils::helper::Format;

use super::Emitter;
use crate::instruction::{Instruction, Object, Slot, Word};

impl Emitter<'_> {
    /// Those of the registers that are objects, each once.
    pub(super) fn objects(&self, registers: impl Iterator<Item = Register>) -> Vec<Object> {
        let mut objects = Vec::new();
        for register in registers {
            if let Slot::Object(object) = self.slot_of(register) {
                objects.push(object);
            }
        }
        objects.sort_unstable();
        objects.dedup();
        objects
    }

    pub(super) fn slot_of(&self, register: Register) -> Slot {
        self.compiler.slots[self.id.0 as usize][register.0 as usize]
    }

    /// For a result of the current instruction.
    pub(super) fn slot_if_read(&self, register: Register) -> Slot {
        if self.function.liveness.is_live_after(self.index, register) {
            self.slot_of(register)
        } else {
            Slot::Nowhere
        }
    }

    pub(super) fn slot(&mut self, operand: Operand) -> Slot {
        match operand {
            Operand::Register(register) => self.slot_of(register),
            Operand::Constant(index) => self.compiler.constant(index),
            Operand::Capture(_) | Operand::Myself => unreachable!("these have become registers"),
        }
    }

    /// The slot, as one that is taken out if this is its last use. Nothing may read it after that.
    pub(super) fn last_use(&mut self, slot: Slot) -> Slot {
        match slot {
            Slot::Object(object) if self.dying.contains(&object) => {
                self.dying.retain(|other| *other != object);
                Slot::Last(object)
            }
            _ => slot,
        }
    }

    /// For operands that are read in this order.
    pub(super) fn sources(&mut self, operands: &[Operand]) -> Vec<Slot> {
        let mut slots: Vec<_> = operands.iter().map(|operand| self.slot(*operand)).collect();
        for slot in slots.iter_mut().rev() {
            *slot = self.last_use(*slot);
        }
        slots
    }

    pub(super) fn source(&mut self, operand: Operand) -> Slot {
        self.sources(&[operand])[0]
    }

    pub(super) fn word(&mut self, operand: Operand) -> Word {
        match self.slot(operand) {
            Slot::Int(word) | Slot::Bool(word) => word,
            from => {
                let word = self.compiler.new_word();
                self.emit(Instruction::Move {
                    from,
                    into: Slot::Int(word),
                });
                word
            }
        }
    }

    pub(super) fn float(&mut self, operand: Operand, format: Format) -> Word {
        let constant = operand
            .constant()
            .map(|index| self.compiler.constants[index as usize].float(format));
        match self.slot(operand) {
            _ if let Some(Ok(value)) = constant => {
                self.compiler.constant_word(value.to_bits().into())
            }
            Slot::Float(own, word) if own == format => word,
            from => {
                let word = self.compiler.new_word();
                self.emit(Instruction::Move {
                    from,
                    into: Slot::Float(format, word),
                });
                word
            }
        }
    }

    /// A word is no container, so its register is one that holds nothing, and the machine gets stuck.
    pub(super) fn container(&mut self, operand: Operand) -> Object {
        match self.slot(operand) {
            Slot::Object(object) => object,
            _ => self.compiler.new_object(),
        }
    }
}
