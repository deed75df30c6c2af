//! Makes each `is_utf8` one instruction, of which a proof knows a law.

use bils::Program;
use bils::code::{Compute, Op, Operand, Register};
use bils::helper::Helper;

pub(crate) fn collapse_utf8_tests(program: &Program) -> Program {
    let mut collapsed = program.clone();
    for code in &mut collapsed.functions {
        if code.helper == Some(Helper::IsUtf8) {
            let bytes = vec![Operand::Register(Register(0))];
            code.ops = vec![
                Op::Let(Register(1), Compute::Helper(Helper::IsUtf8, bytes)),
                Op::Return(vec![Operand::Register(Register(1))]),
            ];
            code.sites.truncate(code.ops.len());
        }
    }
    collapsed
}
