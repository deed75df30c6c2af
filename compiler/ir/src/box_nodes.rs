//! Turns the indices of a recursive type's nodes into pointers, so that a dead node can be freed or reused.
//!
//! bils has no recursive types, so a tree is an index into a list that only grows:
//!
//! ```text
//! ref nodes = [] in
//! let add node = let index = seq_len !nodes in nodes := seq_push (!nodes, node); index in
//! let get index = seq_get (!nodes, index) in
//! ```
//!
//! If nothing else touches `nodes`, then `add` is `Box` and `get` is `Unbox`. A program that computes
//! with an index, makes one up or hands one out gets stuck there, and so never gives a wrong answer.

use bils::Program;
use bils::code::{Code, Compute, Constant, Op, Operand, Register};
use bils::helper::{Helper, SeqOp};

const ARGUMENT: Operand = Operand::Register(Register(0));
const NODES: Operand = Operand::Capture(0);

pub(crate) fn box_nodes(program: &Program) -> Program {
    let mut boxed = program.clone();
    for code in &program.functions {
        for op in &code.ops {
            if let Op::Let(cell, Compute::NewCell(Operand::Constant(first))) = op
                && program.constants[*first as usize] == Constant::List(Vec::new())
                && let Some(accessors) = accessors(program, code, Operand::Register(*cell))
            {
                for (function, compute) in accessors {
                    replace_body(&mut boxed.functions[function], compute);
                }
            }
        }
    }
    boxed
}

/// Each function that uses the cell, with what it becomes. Nothing if the cell has another use.
fn accessors(program: &Program, code: &Code, cell: Operand) -> Option<Vec<(usize, Compute)>> {
    let mut accessors = Vec::new();
    for op in code.ops.iter().filter(|op| op.operands().contains(&cell)) {
        let Op::Let(_, Compute::Closure(function, captures)) = op else {
            return None;
        };
        let ops = &program.code(*function).ops;
        let compute = match captures.len() {
            1 if *ops == adding() => Compute::Box(ARGUMENT),
            1 if *ops == getting() => Compute::Unbox(ARGUMENT),
            _ => return None,
        };
        accessors.push((function.0 as usize, compute));
    }
    Some(accessors)
}

fn register(number: u32) -> Operand {
    Operand::Register(Register(number))
}

fn sequence(into: u32, op: SeqOp, operands: &[Operand]) -> Op {
    Op::Let(
        Register(into),
        Compute::Helper(Helper::Seq(op), operands.to_vec()),
    )
}

fn adding() -> [Op; 6] {
    [
        Op::Let(Register(1), Compute::Load(NODES)),
        sequence(2, SeqOp::Len, &[register(1)]),
        Op::Let(Register(3), Compute::Load(NODES)),
        sequence(4, SeqOp::Push, &[register(3), ARGUMENT]),
        Op::Store {
            cell: NODES,
            value: register(4),
        },
        Op::Return(vec![register(2)]),
    ]
}

fn getting() -> [Op; 3] {
    [
        Op::Let(Register(1), Compute::Load(NODES)),
        sequence(2, SeqOp::Get, &[register(1), ARGUMENT]),
        Op::Return(vec![register(2)]),
    ]
}

fn replace_body(code: &mut Code, compute: Compute) {
    code.ops = vec![Op::Let(Register(1), compute), Op::Return(vec![register(1)])];
    code.sites.truncate(code.ops.len());
}
