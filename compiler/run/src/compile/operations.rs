//! Bytecode for computations.

use bils::code::{Compute, Operand, Register};
use bils::helper::{ArrayOp, FloatOp, Format, Helper, SeqOp, SizedOp, Width};
use bils::{BinaryOp, UnaryOp};

use super::Emitter;
use super::access::changed_operand;
use super::sorts::{Sort, is_native, signature};
use crate::instruction::{
    Bounds, Changed, Instruction, Object, Operation, Route, Slot, Word, Words,
};

impl Emitter<'_> {
    pub(super) fn compute(&mut self, register: Register, compute: &Compute) {
        if let Some(changed) = changed_operand(compute) {
            self.release(changed);
        }
        let is_read = self.function.liveness.is_live_after(self.index, register);
        let into = if is_read {
            self.slot_of(register)
        } else {
            Slot::Nowhere
        };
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
            _ if made != into && is_read => self.emit_move(made, into),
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

    /// An operand that is changed, and one that is read before that.
    fn changed(&mut self, changed: Operand, other: Operand, into: Object) -> (Changed, Slot) {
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
                let (list, value) = self.changed(*list, *value, into);
                Instruction::Cons { list, value }
            }
            Compute::Tail(list) => {
                let (container, end) = (self.container(*list), self.compiler.new_word());
                self.emit(Instruction::Len {
                    list: container,
                    into: end,
                });
                let list = Changed {
                    from: self.source(*list),
                    into,
                };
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
                let (start, (list, part)) = (self.word(b), self.changed(a, c, into));
                Instruction::Splice { list, start, part }
            }
            SeqOp::Insert => {
                let (index, (list, value)) = (self.word(b), self.changed(a, c, into));
                Instruction::Insert { list, index, value }
            }
            SeqOp::Remove => Instruction::Remove {
                start: self.word(b),
                end: self.word(c),
                list: Changed {
                    from: self.source(a),
                    into,
                },
            },
            SeqOp::Push => {
                let (list, value) = self.changed(a, b, into);
                Instruction::Push { list, value }
            }
            SeqOp::Append => {
                self.release(b);
                let (list, back) = self.changed(a, b, into);
                Instruction::Append { list, back }
            }
            SeqOp::Slice => Instruction::Slice {
                start: self.word(b),
                end: self.word(c),
                list: Changed {
                    from: self.source(a),
                    into,
                },
            },
            SeqOp::Repeat => Instruction::Repeat {
                count: self.word(b),
                value: self.source(a),
                into,
            },
            SeqOp::Copy => Instruction::Compact(Changed {
                from: self.source(a),
                into,
            }),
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
            (ArrayOp::Set, _) => {
                self.read_short_array(operands[0], length, operands[1], Slot::Nowhere);
                Instruction::Move {
                    from: self.source(operands[2]),
                    into: Slot::Object(into),
                }
            }
            (ArrayOp::Repeat, 0) => Instruction::Drop(into),
            (ArrayOp::Repeat, 1) => Instruction::Move {
                from: self.source(operands[0]),
                into: Slot::Object(into),
            },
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

    /// Emits an instruction that may leave the computation to the interpreter's code.
    fn evaluate(&mut self, compute: &Compute, into: Slot, instruction: Instruction) {
        let operands = compute
            .operands()
            .into_iter()
            .map(|operand| self.slot(operand))
            .collect();
        let operation = Operation {
            compute: compute.clone(),
            operands,
            into,
        };
        let here = self.here();
        self.compiler.bytecode.operations.insert(here, operation);
        self.emit(instruction);
    }

    fn make_word(&mut self, compute: &Compute, into: Word, slot: Slot) {
        let zero = self.compiler.constant_word(0);
        let operands = compute.operands();
        match compute {
            Compute::Helper(Helper::OpenChoice, _) => return self.emit(Instruction::Choose(slot)),
            Compute::Helper(Helper::Find(_), _) => {
                let (list, key) = (self.container(operands[0]), self.source(operands[1]));
                return self.emit(Instruction::Find { list, key, into });
            }
            Compute::IsEmpty(list) => {
                let list = self.container(*list);
                self.emit(Instruction::Len { list, into });
                return self.emit(Instruction::Equal(Words::new(into, into, zero)));
            }
            _ => {}
        }
        let a = self.word(operands[0]);
        let b = operands.get(1).map_or(zero, |operand| self.word(*operand));
        let words = Words::new(into, a, b);
        let instruction = match compute {
            Compute::Unary(UnaryOp::Not, _) | Compute::Binary(BinaryOp::Equal, ..) => {
                Instruction::Equal(words)
            }
            Compute::Unary(..) => Instruction::Sub(words.swapped()),
            Compute::Binary(BinaryOp::Add, ..) => Instruction::Add(words),
            Compute::Binary(BinaryOp::Subtract, ..) => Instruction::Sub(words),
            Compute::Binary(BinaryOp::Multiply, ..) => Instruction::Mul(words),
            Compute::Binary(BinaryOp::Divide, ..) | Compute::Helper(Helper::Quotient, _) => {
                Instruction::Div(words)
            }
            Compute::Binary(BinaryOp::Modulo, ..) | Compute::Helper(Helper::Remainder, _) => {
                Instruction::Rem(words)
            }
            Compute::Binary(BinaryOp::And, ..) => Instruction::And(Words {
                bounds: Bounds::U64,
                ..words
            }),
            Compute::Binary(BinaryOp::Or, ..) => Instruction::Or(Words {
                bounds: Bounds::U64,
                ..words
            }),
            Compute::Binary(BinaryOp::NotEqual, ..) => Instruction::NotEqual(words),
            Compute::Binary(BinaryOp::Less, ..) => Instruction::Less(words),
            Compute::Binary(BinaryOp::LessEqual | BinaryOp::Implies, ..) => {
                Instruction::LessEqual(words)
            }
            Compute::Binary(BinaryOp::Greater, ..) => Instruction::Less(words.swapped()),
            Compute::Binary(BinaryOp::GreaterEqual, ..) => Instruction::LessEqual(words.swapped()),
            Compute::Helper(Helper::Sized(op, width), _) => self.sized(*op, *width, words),
            // The run records the first two, and the third has three operands.
            Compute::Helper(
                Helper::Float(FloatOp::Is | FloatOp::Inexact(_) | FloatOp::MulAdd, _),
                _,
            ) => Instruction::Evaluate,
            Compute::Helper(Helper::Float(op, format), _) => {
                let floats = &mut self.compiler.bytecode.floats;
                if !floats.contains(&(*op, *format)) {
                    floats.push((*op, *format));
                }
                let number = floats
                    .iter()
                    .take_while(|known| **known != (*op, *format))
                    .count();
                Instruction::Float {
                    into,
                    operands: [a, b],
                    number: number as u16,
                }
            }
            _ => Instruction::Evaluate,
        };
        let divisor = operands.get(1).and_then(|operand| operand.constant());
        let divisor = divisor.and_then(|index| self.compiler.constants[index as usize].word().ok());
        let is_power =
            divisor.is_some_and(|divisor| u64::try_from(divisor).is_ok_and(u64::is_power_of_two));
        let instruction = match instruction {
            Instruction::Div(words) if is_power => Instruction::DivByPower(words),
            Instruction::Rem(words) if is_power => Instruction::RemByPower(words),
            Instruction::Add(words) if words.bounds.is_short_signed() => {
                Instruction::SignedAdd(words)
            }
            Instruction::Sub(words) if words.bounds.is_short_signed() => {
                Instruction::SignedSub(words)
            }
            Instruction::Mul(words) if words.bounds.is_short_signed() => {
                Instruction::SignedMul(words)
            }
            Instruction::Div(words) if words.bounds.is_short_signed() => {
                Instruction::SignedDiv(words)
            }
            Instruction::Rem(words) if words.bounds.is_short_signed() => {
                Instruction::SignedRem(words)
            }
            _ => instruction,
        };
        self.evaluate(compute, slot, instruction);
        if let Compute::Helper(Helper::Sized(_, width), _) = compute
            && width.signed
            && let Instruction::WrappingAdd(_)
            | Instruction::WrappingSub(_)
            | Instruction::WrappingMul(_)
            | Instruction::And(_)
            | Instruction::Or(_)
            | Instruction::Xor(_) = instruction
        {
            let bounds = Bounds::new(width.bits, true);
            self.emit(Instruction::SignExtend(Words {
                a: into,
                bounds,
                ..words
            }));
        }
    }

    fn float_operation(&mut self, op: FloatOp, format: Format, operands: &[Operand], into: Word) {
        let a = self.float(operands[0], format);
        let b = operands
            .get(1)
            .map_or(a, |operand| self.float(*operand, format));
        let words = Words::new(into, a, b);
        self.emit(match op {
            FloatOp::Add => Instruction::FloatAdd(words),
            FloatOp::Sub => Instruction::FloatSub(words),
            FloatOp::Mul => Instruction::FloatMul(words),
            FloatOp::Div => Instruction::FloatDiv(words),
            FloatOp::Sqrt => Instruction::FloatSqrt(words),
            FloatOp::Equal => Instruction::FloatEqual(words),
            FloatOp::Less => Instruction::FloatLess(words),
            FloatOp::LessEqual => Instruction::FloatLessEqual(words),
            FloatOp::Greater => Instruction::FloatLess(words.swapped()),
            FloatOp::GreaterEqual => Instruction::FloatLessEqual(words.swapped()),
            _ => unreachable!("it is not native"),
        });
        if format == Format::F32 && !op.is_test() {
            self.emit(Instruction::FloatNarrow(into));
        }
    }

    /// The second operand of an operation that has one is 0.
    fn sized(&mut self, op: SizedOp, width: Width, words: Words) -> Instruction {
        let words = Words {
            bounds: Bounds::new(width.bits, width.signed),
            ..words
        };
        let bits = Words {
            bounds: Bounds::new(width.bits, false),
            ..words
        };
        match op {
            SizedOp::Add => Instruction::Add(words),
            SizedOp::Sub => Instruction::Sub(words),
            SizedOp::Mul => Instruction::Mul(words),
            SizedOp::Div => Instruction::Div(words),
            SizedOp::Rem => Instruction::Rem(words),
            SizedOp::Neg => Instruction::Sub(words.swapped()),
            SizedOp::Is | SizedOp::AddFits => Instruction::AddFits(words),
            SizedOp::SubFits => Instruction::SubFits(words),
            SizedOp::MulFits => Instruction::MulFits(words),
            // Where a result fits, wrapping it changes nothing.
            SizedOp::Wrap | SizedOp::WrappingAdd if width.bits > 64 => Instruction::Add(words),
            SizedOp::WrappingSub if width.bits > 64 => Instruction::Sub(words),
            SizedOp::WrappingMul if width.bits > 64 => Instruction::Mul(words),
            _ if width.bits > 64 => Instruction::Evaluate,
            SizedOp::Wrap if width.signed => Instruction::SignExtend(words),
            SizedOp::Wrap | SizedOp::WrappingAdd => Instruction::WrappingAdd(bits),
            SizedOp::WrappingSub => Instruction::WrappingSub(bits),
            SizedOp::WrappingMul => Instruction::WrappingMul(bits),
            SizedOp::Not => Instruction::Xor(Words {
                b: self.compiler.constant_word(-1),
                ..bits
            }),
            SizedOp::And => Instruction::And(bits),
            SizedOp::Or => Instruction::Or(bits),
            SizedOp::Xor => Instruction::Xor(bits),
            SizedOp::Shl => Instruction::Shl(words),
            SizedOp::Shr => Instruction::Shr(words),
            SizedOp::WrappingShl | SizedOp::WrappingShr => {
                let (places, mask) = (
                    self.compiler.new_word(),
                    self.compiler.constant_word((width.bits - 1).into()),
                );
                self.emit(Instruction::And(Words {
                    into: places,
                    a: words.b,
                    b: mask,
                    bounds: Bounds::U64,
                }));
                let shift = if op == SizedOp::WrappingShl {
                    Instruction::Shl
                } else {
                    Instruction::Shr
                };
                shift(Words { b: places, ..words })
            }
            SizedOp::CountOnes => Instruction::CountOnes(words),
            SizedOp::LeadingZeros => Instruction::LeadingZeros(words),
            SizedOp::TrailingZeros => Instruction::TrailingZeros(words),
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
