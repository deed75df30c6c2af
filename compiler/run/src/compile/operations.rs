//! Bytecode for computations, and for those among them that make objects.

use bils::code::{Compute, Operand, Register};
use bils::helper::{ArrayOp, Helper, SeqOp};

use super::Emitter;
use super::access::changed_operand;
use super::sorts::{Sort, is_native, signature};
use crate::instruction::{Changed, Instruction, Object, Route, Slot};

impl Emitter<'_> {
    pub(super) fn compute(&mut self, register: Register, compute: &Compute) {
        if let Some(changed) = changed_operand(compute) {
            self.release(changed);
        }
        let into = self.slot_if_read(register);
        // An instruction makes a word or an object. If the result's slot is neither, a move follows.
        let made = match (signature(compute).0, into) {
            (Sort::Int, Slot::Int(_))
            | (Sort::Bool, Slot::Bool(_))
            | (Sort::Any, Slot::Object(_)) => into,
            (Sort::Float(made), Slot::Float(format, _)) if made == format => into,
            (Sort::Any, _) if reads_a_part(compute) => into,
            (sort, _) => self.compiler.new_slot(sort),
        };
        match made {
            Slot::Float(_, word) | Slot::Bool(word)
                if let Compute::Helper(Helper::Float(op, format), operands) = compute
                    && is_native(*op) =>
            {
                self.float_operation(*op, *format, operands, word)
            }
            Slot::Int(word) | Slot::Bool(word) if !reads_a_part(compute) => {
                self.make_word(compute, word, made)
            }
            Slot::Object(object) if !reads_a_part(compute) => self.make_object(compute, object),
            _ => self.read_part(compute, made),
        }
        match made {
            Slot::Object(object) if made != into => self.emit_move(Slot::Last(object), into),
            _ if made != into && into != Slot::Nowhere => self.emit_move(made, into),
            _ => {}
        }
        self.dying.retain(|object| Slot::Object(*object) != into);
    }

    fn read_part(&mut self, compute: &Compute, into: Slot) {
        let operands = compute.operands();
        if let Compute::Helper(Helper::Array(_, length), _) = compute {
            return self.read_short_array(operands[0], *length, operands[1], into);
        }
        let cell = self.container(operands[0]);
        self.emit(Instruction::Load { cell, into });
    }

    /// An array of fewer than two items is its item or `()`, so it is first made a list.
    fn read_short_array(&mut self, array: Operand, length: usize, index: Operand, into: Slot) {
        let list = self.compiler.new_object();
        let repeat = Instruction::Repeat {
            value: self.slot(array),
            count: self.compiler.constant_word(length as i128),
            into: list,
        };
        self.emit(repeat);
        let route = Route::new(list, &[self.word(index)]);
        self.emit(Instruction::Read { route, into });
        self.emit(Instruction::Drop(list));
    }

    fn list_of(&mut self, operands: &[Operand]) -> u32 {
        let slots = self.sources(operands);
        self.compiler.bytecode.lists.push(slots);
        self.compiler.bytecode.lists.len() as u32 - 1
    }

    fn changed(&mut self, changed: Operand, into: Object) -> Changed {
        Changed {
            from: self.source(changed),
            into,
        }
    }

    /// An operand that is changed, and one that is read before that.
    fn changed_with(&mut self, changed: Operand, other: Operand, into: Object) -> (Changed, Slot) {
        let slots = self.sources(&[other, changed]);
        (
            Changed {
                from: slots[1],
                into,
            },
            slots[0],
        )
    }

    fn make_object(&mut self, compute: &Compute, into: Object) {
        let instruction = match compute {
            Compute::Tuple(parts)
                if let [first, second] = parts[..]
                    && let (Slot::Int(first), Slot::Int(second)) =
                        (self.slot(first), self.slot(second)) =>
            {
                Instruction::Pair {
                    into,
                    parts: [first, second],
                }
            }
            Compute::Tuple(parts) => Instruction::Tuple {
                parts: self.list_of(parts),
                into,
            },
            Compute::Closure(function, captures) => Instruction::Closure {
                function: function.0,
                captures: self.list_of(captures),
                into,
            },
            Compute::Binary(_, value, list) => {
                let (list, value) = self.changed_with(*list, *value, into);
                Instruction::Cons { list, value }
            }
            Compute::Tail(list) => {
                let (container, end) = (self.container(*list), self.compiler.new_word());
                self.emit(Instruction::Len {
                    list: container,
                    into: end,
                });
                let list = self.changed(*list, into);
                Instruction::Slice {
                    list,
                    start: self.compiler.constant_word(1),
                    end,
                }
            }
            Compute::NewCell(value) => Instruction::NewCell {
                value: self.source(*value),
                into,
            },
            Compute::Box(value) => Instruction::Box {
                value: self.source(*value),
                into,
            },
            Compute::Helper(Helper::Seq(op), operands) => self.sequence(*op, operands, into),
            Compute::Helper(Helper::Array(op, length), operands) => {
                self.array(*op, *length, operands, into)
            }
            _ => return self.evaluate(compute, Slot::Object(into), Instruction::Evaluate),
        };
        self.emit(instruction);
    }

    fn sequence(&mut self, op: SeqOp, operands: &[Operand], into: Object) -> Instruction {
        let [a, b, c] = [0, 1, 2].map(|position| operands[position.min(operands.len() - 1)]);
        match op {
            SeqOp::Splice => {
                let (start, (list, part)) = (self.word(b), self.changed_with(a, c, into));
                Instruction::Splice { list, start, part }
            }
            SeqOp::Insert => {
                let (index, (list, value)) = (self.word(b), self.changed_with(a, c, into));
                Instruction::Insert { list, index, value }
            }
            SeqOp::Remove | SeqOp::Slice => {
                let (start, end, list) = (self.word(b), self.word(c), self.changed(a, into));
                match op {
                    SeqOp::Remove => Instruction::Remove { list, start, end },
                    _ => Instruction::Slice { list, start, end },
                }
            }
            SeqOp::Push => {
                let (list, value) = self.changed_with(a, b, into);
                match value {
                    _ if list.from != Slot::Last(into) => Instruction::Push { list, value },
                    Slot::Last(value) => Instruction::PushLast { list: into, value },
                    Slot::Object(_) => Instruction::Push { list, value },
                    _ => Instruction::PushWord { list: into, value },
                }
            }
            SeqOp::Append => {
                self.release(b);
                let (list, back) = self.changed_with(a, b, into);
                Instruction::Append { list, back }
            }
            SeqOp::Repeat => Instruction::Repeat {
                count: self.word(b),
                value: self.source(a),
                into,
            },
            SeqOp::Copy => Instruction::Compact(self.changed(a, into)),
            SeqOp::Len | SeqOp::Get | SeqOp::Set | SeqOp::All | SeqOp::Map => {
                unreachable!("it is an access or a call")
            }
        }
    }

    fn array(
        &mut self,
        op: ArrayOp,
        length: usize,
        operands: &[Operand],
        into: Object,
    ) -> Instruction {
        match (op, length) {
            (ArrayOp::Set, _) | (ArrayOp::Repeat, 1) => {
                if op == ArrayOp::Set {
                    self.read_short_array(operands[0], length, operands[1], Slot::Nowhere);
                }
                Instruction::Move {
                    from: self.source(operands[operands.len() - 1]),
                    into: Slot::Object(into),
                }
            }
            (ArrayOp::Repeat, 0) => Instruction::Drop(into),
            (ArrayOp::Repeat, _) => Instruction::ArrayRepeat {
                value: self.source(operands[0]),
                length: length as u32,
                into,
            },
            (ArrayOp::ToSeq, 0..2) => Instruction::Repeat {
                value: self.source(operands[0]),
                count: self.compiler.constant_word(length as i128),
                into,
            },
            (ArrayOp::ToSeq, _) => Instruction::ArrayToList {
                array: self.container(operands[0]),
                into,
            },
            (ArrayOp::FromSeq, _) => Instruction::ListToArray {
                list: self.container(operands[0]),
                length: length as u32,
                into,
            },
            (ArrayOp::Get | ArrayOp::All, _) => unreachable!("it makes no array in one step"),
        }
    }
}

/// Whether it copies out a value that may be of any sort.
fn reads_a_part(compute: &Compute) -> bool {
    matches!(
        compute,
        Compute::Load(_) | Compute::Helper(Helper::Array(ArrayOp::Get, _), _)
    )
}
