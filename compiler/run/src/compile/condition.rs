//! Bytecode for branches. A branch makes its comparisons itself, and no more of them than it needs.
//!
//! ```text
//! a = lessequal(48, x)
//! b = lessequal(x, 57)     →    jump to 9 if x < 48
//! c = and(a, b)                 jump to 9 if 57 < x
//! go to 9 unless(c)
//! ```

use bils::BinaryOp::{Equal, Greater, GreaterEqual, Less, LessEqual, NotEqual};
use bils::code::{Compute, Op, Operand};
use bils::{BinaryOp, UnaryOp};

use super::Emitter;
use crate::instruction::{Instruction, Slot, Test, Word};

/// Of the instructions that one branch takes over.
const MAX_FUSED: usize = 64;

impl Emitter<'_> {
    pub(super) fn fuse_conditions(&mut self) {
        for (index, op) in self.function.code.ops.iter().enumerate() {
            if let Op::Branch { condition, .. } = op {
                let start = self.start_of_condition(index, *condition);
                self.is_fused[start..index].fill(true);
            }
        }
    }

    /// Where the instructions begin that only compute the condition of the branch at this index.
    fn start_of_condition(&self, branch: usize, condition: Operand) -> usize {
        let ops = &self.function.code.ops;
        // Each of these is read once by the instructions so far.
        let mut wanted = vec![condition];
        let mut start = branch;
        while start > branch.saturating_sub(MAX_FUSED)
            && let Op::Let(result, compute) = &ops[start - 1]
            && let [at] = positions(&wanted, Operand::Register(*result))[..]
            && !self.function.liveness.is_live_after(branch, *result)
            && !self.is_compared(start..branch, Operand::Register(*result))
        {
            match *compute {
                Compute::Unary(UnaryOp::Not, a) if self.is_word(a) => wanted.push(a),
                Compute::Binary(op, a, b) if self.is_word(a) && self.is_word(b) => match op {
                    BinaryOp::And | BinaryOp::Or => wanted.extend([a, b]),
                    Less | LessEqual | Greater | GreaterEqual | Equal | NotEqual => {}
                    _ => break,
                },
                _ => break,
            }
            wanted.swap_remove(at);
            start -= 1;
        }
        start
    }

    /// Whether one of these instructions needs the value itself, and not only a jump on it.
    fn is_compared(&self, indices: std::ops::Range<usize>, value: Operand) -> bool {
        self.function.code.ops[indices].iter().any(|op| match op {
            Op::Let(_, Compute::Binary(BinaryOp::And | BinaryOp::Or, ..)) => false,
            Op::Let(_, Compute::Binary(_, a, b)) => [*a, *b].contains(&value),
            _ => false,
        })
    }

    fn is_word(&self, operand: Operand) -> bool {
        let register = operand.register();
        register.is_none_or(|it| matches!(self.slot_of(it), Slot::Int(_) | Slot::Bool(_)))
    }

    pub(super) fn branch(&mut self, condition: Operand, otherwise: usize) {
        self.jump_when(condition, false, otherwise as u32);
        self.dying.clear();
        let liveness = &self.function.liveness;
        for arm in [self.index + 1, otherwise] {
            if !matches!(self.function.code.ops[arm], Op::Stop(_)) {
                let live = liveness.before(self.index).iter().copied();
                let dead =
                    self.objects(live.filter(|register| !liveness.is_live_before(arm, *register)));
                self.dead_on_arrival.insert(arm, dead);
            }
        }
    }

    /// Jumps if the condition has this value, and else goes on.
    fn jump_when(&mut self, condition: Operand, value: bool, target: u32) {
        let function = self.function;
        let fused = match function.defined_at(condition) {
            Some(index) if self.is_fused[index] => function.definition(condition),
            _ => None,
        };
        let (op, a, b) = match fused {
            Some(&Compute::Unary(_, opposite)) => return self.jump_when(opposite, !value, target),
            Some(&Compute::Binary(op @ (BinaryOp::And | BinaryOp::Or), a, b)) => {
                if value == (op == BinaryOp::Or) {
                    self.jump_when(a, value, target);
                    self.jump_when(b, value, target);
                } else {
                    let past = self.new_label();
                    self.jump_when(a, !value, past as u32);
                    self.jump_when(b, value, target);
                    self.labels[past] = self.here();
                }
                return;
            }
            Some(&Compute::Binary(op, a, b)) => (op, self.word(a), self.word(b)),
            _ => (
                NotEqual,
                self.word(condition),
                self.compiler.constant_word(0),
            ),
        };
        self.emit(jump_if(op, value, a, b, target));
    }
}

fn positions(operands: &[Operand], wanted: Operand) -> Vec<usize> {
    let indices = 0..operands.len();
    indices.filter(|at| operands[*at] == wanted).collect()
}

/// The jump for when a comparison has this value.
fn jump_if(op: BinaryOp, value: bool, a: Word, b: Word, target: u32) -> Instruction {
    let test = |a, b| Test { a, b, target };
    match (op, value) {
        (Less, true) | (GreaterEqual, false) => Instruction::JumpIfLess(test(a, b)),
        (Greater, true) | (LessEqual, false) => Instruction::JumpIfLess(test(b, a)),
        (LessEqual, true) | (Greater, false) => Instruction::JumpIfLessEqual(test(a, b)),
        (GreaterEqual, true) | (Less, false) => Instruction::JumpIfLessEqual(test(b, a)),
        (Equal, true) | (NotEqual, false) => Instruction::JumpIfEqual(test(a, b)),
        (NotEqual, true) | (Equal, false) => Instruction::JumpIfNotEqual(test(a, b)),
        _ => unreachable!("only a comparison is fused"),
    }
}
