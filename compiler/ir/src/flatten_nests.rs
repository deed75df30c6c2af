//! Makes one loop of two, where the inner one only goes on with the outer one's variables.
//!
//! `for x in v.iter().filter(test) { body }` is `loop { loop { next; if test { break } } body }`. Where the test fails it may
//! as well jump back to the outer header, as `for x in v { if test { body } }` does.

use bils::Program;
use bils::code::{Code, Compute, Op, Operand, Register};
use bils::helper::Helper;

pub(crate) fn flatten_nests(program: &Program) -> Program {
    let mut flat = program.clone();
    for code in &mut flat.functions {
        let is_back = |(index, op): (usize, &Op)| match op {
            Op::Join { target, .. } if *target <= index => Some(*target),
            _ => None,
        };
        let mut headers = Vec::from_iter(code.ops.iter().enumerate().filter_map(is_back));
        headers.sort_unstable();
        headers.dedup();
        for inner in headers.into_iter().rev() {
            flatten(code, inner);
        }
    }
    flat
}

fn flatten(code: &mut Code, inner: usize) -> Option<()> {
    let (entries, backs): (Vec<_>, Vec<_>) = predecessors(code, inner)
        .into_iter()
        .partition(|it| *it < inner);
    let [entry] = entries[..] else {
        return None;
    };
    let outer = header_before(code, entry)?;
    let variables = code.ops[predecessors(code, outer)[0]].results();
    // Each inner variable starts as an outer one that has no other use, so that one may take its place.
    let firsts = code.ops[entry].operands();
    let uses = |first: &Operand| {
        code.ops
            .iter()
            .flat_map(Op::operands)
            .filter(|it| it == first)
            .count()
    };
    let is_spare = |first: &Operand| {
        first.register().is_some_and(|it| variables.contains(&it)) && uses(first) == 1
    };
    if !firsts.iter().all(is_spare) {
        return None;
    }
    for back in backs {
        let nexts = code.ops[back].operands();
        let next = |variable: &Register| {
            let unchanged = Operand::Register(*variable);
            let position = firsts.iter().position(|it| *it == unchanged);
            (
                *variable,
                position.map_or(unchanged, |position| nexts[position]),
            )
        };
        code.ops[back] = Op::Join {
            moves: variables.iter().map(next).collect(),
            target: outer,
        };
    }
    Some(())
}

/// The header of a loop from which one path leads to the instruction, and can be taken again to the same effect.
fn header_before(code: &Code, mut index: usize) -> Option<usize> {
    loop {
        match predecessors(code, index)[..] {
            [.., last] if last >= index => return Some(index),
            [only] if is_repeatable(&code.ops[only]) => index = only,
            _ => return None,
        }
    }
}

fn is_repeatable(op: &Op) -> bool {
    match op {
        Op::Let(_, Compute::NewCell(_) | Compute::Load(_) | Compute::Closure(..)) => false,
        Op::Let(_, Compute::Helper(helper, _)) => {
            !matches!(helper, Helper::OpenChoice | Helper::HashSeed)
        }
        Op::Let(..) | Op::Branch { .. } | Op::Join { .. } => true,
        _ => false,
    }
}

/// In ascending order.
fn predecessors(code: &Code, index: usize) -> Vec<usize> {
    let leads_here = |from: &usize| code.ops[*from].successors(*from).contains(&index);
    (0..code.ops.len()).filter(leads_here).collect()
}
