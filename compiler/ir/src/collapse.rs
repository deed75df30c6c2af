//! Makes one instruction of a helper that is lowered as the code that defines it.
//!
//! Symbolic evaluation needs that code, to follow it through a list of unknown length. A machine answers a search from an
//! index instead, and a proof in lockstep knows a law of it.

use bils::Program;
use bils::code::{Compute, Constant, Op, Operand, Register};
use bils::helper::Helper;

pub(crate) fn index_searches(program: &Program) -> Program {
    collapse(program, |helper| matches!(helper, Helper::Find(_)))
}

/// The program in which `fast_path ()` is false, if it asks. That does the same only if it comes from Rust.
pub fn without_fast_paths(program: &Program) -> Option<Program> {
    let mut slow = program.clone();
    let no = Operand::Constant(slow.constants.len() as u32);
    slow.constants.push(Constant::Bool(false));
    let mut asks = false;
    for code in &mut slow.functions {
        if code.helper == Some(Helper::FastPath) {
            code.ops = vec![Op::Return(vec![no])];
            code.sites.truncate(1);
            asks = true;
        }
    }
    asks.then_some(slow)
}

/// Of the helpers that are chosen, a search takes a pair and each other a single value.
pub fn collapse(program: &Program, is_chosen: impl Fn(Helper) -> bool) -> Program {
    let mut collapsed = program.clone();
    for code in &mut collapsed.functions {
        let Some(helper) = code.helper.filter(|it| is_chosen(*it)) else {
            continue;
        };
        code.ops.clear();
        let argument = Operand::Register(Register(0));
        let mut add = |compute| {
            let result = code.new_register(None);
            code.ops.push(Op::Let(result, compute));
            Operand::Register(result)
        };
        let operands = match helper {
            Helper::Find(_) => [0, 1]
                .map(|part| add(Compute::Project(argument, part)))
                .into(),
            _ => vec![argument],
        };
        let result = add(Compute::Helper(helper, operands));
        code.ops.push(Op::Return(vec![result]));
        code.sites.resize(code.ops.len(), code.sites[0].clone());
    }
    collapsed
}
