//! Drops unused instructions, and uses a register again once its value is dead, so that all fit the cache.

use super::{Instruction, Op, Register};

/// Before, each instruction writes the register with its own index. Gives how many registers of each size
/// there are afterwards, and the result's.
pub(super) fn allocate(code: &mut Vec<Instruction>, result: Register) -> ([usize; 2], Register) {
    let mut last_use = vec![None; code.len()];
    last_use[result.index] = Some(usize::MAX);
    for (index, instruction) in code.iter().enumerate().rev() {
        if last_use[index].is_none() {
            continue;
        }
        for operand in instruction.operands {
            last_use[operand.index].get_or_insert(index);
        }
        // A constant is written once, before all batches.
        if let Op::Constant(_) = instruction.op {
            last_use[index] = Some(usize::MAX);
        }
    }
    let mut placed = vec![result; code.len()];
    let (mut counts, mut free) = ([0; 2], [Vec::new(), Vec::new()]);
    code.retain(|instruction| last_use[instruction.into.index].is_some());
    for instruction in code {
        let Register { size, index } = instruction.into;
        let reused = match instruction.op {
            Op::Constant(_) => None,
            _ => free[size as usize].pop(),
        };
        placed[index] = reused.unwrap_or(Register {
            size,
            index: counts[size as usize],
        });
        counts[size as usize] += usize::from(reused.is_none());
        instruction.into = placed[index];
        for operand in &mut instruction.operands {
            let is_last = last_use[operand.index].take_if(|last| *last == index);
            *operand = placed[operand.index];
            if is_last.is_some() {
                free[operand.size as usize].push(*operand);
            }
        }
    }
    (counts, placed[result.index])
}
