//! Makes each `seq_find` one instruction, which a machine answers from an index, and of which a proof knows a law.
//!
//! It is lowered as the loop that defines it, since only that can be followed through a list of unknown length.

use bils::Program;
use bils::code::{Compute, Op, Operand, Register};
use bils::helper::Helper;

pub(crate) fn index_searches(program: &Program) -> Program {
    let mut indexed = program.clone();
    let register = |number| Operand::Register(Register(number));
    for code in &mut indexed.functions {
        if let Some(find @ Helper::Find(_)) = code.helper {
            code.ops = vec![
                Op::Let(Register(1), Compute::Project(register(0), 0)),
                Op::Let(Register(2), Compute::Project(register(0), 1)),
                Op::Let(
                    Register(3),
                    Compute::Helper(find, vec![register(1), register(2)]),
                ),
                Op::Return(vec![register(3)]),
            ];
            code.sites.truncate(code.ops.len());
        }
    }
    indexed
}
