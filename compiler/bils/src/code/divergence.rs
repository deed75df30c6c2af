//! Finds the functions that can be seen from their code to show their caller nothing more.

use super::{Op, Operand};
use crate::Meaning;

/// Whether every path through a function calls it again, or ends in a way that looks the same.
pub fn diverges(ops: &[Op], meaning: &Meaning) -> bool {
    let mut reached = vec![false; ops.len() + 1];
    reached[0] = true;
    for (index, op) in ops.iter().enumerate() {
        let calls_itself = matches!(
            op,
            Op::Call {
                callee: Operand::Myself,
                ..
            }
        );
        if !reached[index] || calls_itself {
            continue;
        }
        let may_return = matches!(op, Op::Return(_) | Op::Call { into: None, .. });
        if may_return || (!meaning.is_contextual() && may_show_in_a_trace(op)) {
            return false;
        }
        for next in op.successors(index) {
            reached[next] = true;
        }
    }
    true
}

fn may_show_in_a_trace(op: &Op) -> bool {
    match op {
        Op::Call { .. } | Op::Return(_) | Op::Stop(_) | Op::Write(_) => true,
        Op::Let(_, compute) => !compute.is_total(),
        Op::Store { .. } | Op::Print(_) | Op::Branch { .. } | Op::Join { .. } => false,
    }
}
