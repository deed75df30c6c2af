//! Bytecode for the computations that make words.

use bils::code::{Compute, Operand};
use bils::helper::{FloatOp, Format, Helper, SizedOp, Width};
use bils::{BinaryOp, UnaryOp};

use super::Emitter;
use crate::instruction::{Bounds, Instruction, Operation, Slot, Word, Words};

impl Emitter<'_> {
    /// Emits an instruction that may leave the computation to the interpreter's code.
    pub(super) fn evaluate(&mut self, compute: &Compute, into: Slot, instruction: Instruction) {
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

    pub(super) fn make_word(&mut self, compute: &Compute, into: Word, slot: Slot) {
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
        let instruction = quicker(instruction, is_power);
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

    pub(super) fn float_operation(
        &mut self,
        op: FloatOp,
        format: Format,
        operands: &[Operand],
        into: Word,
    ) {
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

/// The form of an instruction for a divisor that is a constant power of two, or for a signed type of up to 64 bits.
fn quicker(instruction: Instruction, is_by_power: bool) -> Instruction {
    let (words, signed): (_, fn(Words) -> Instruction) = match instruction {
        Instruction::Div(words) if is_by_power => return Instruction::DivByPower(words),
        Instruction::Rem(words) if is_by_power => return Instruction::RemByPower(words),
        Instruction::Add(words) => (words, Instruction::SignedAdd),
        Instruction::Sub(words) => (words, Instruction::SignedSub),
        Instruction::Mul(words) => (words, Instruction::SignedMul),
        Instruction::Div(words) => (words, Instruction::SignedDiv),
        Instruction::Rem(words) => (words, Instruction::SignedRem),
        _ => return instruction,
    };
    if words.bounds.is_short_signed() {
        signed(words)
    } else {
        instruction
    }
}
