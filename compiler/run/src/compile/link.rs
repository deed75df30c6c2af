//! Gives a function's jumps their targets, and makes its loops test at their ends.

use crate::instruction::{Instruction, Test};

/// A turn of a longer loop seldom runs all of it.
const MAX_LOOP_COST: u32 = 64;

/// Until now, each jump holds an index into `labels`.
pub(super) fn link(instructions: &mut [Instruction], start: usize, labels: &[u32]) {
    for instruction in &mut instructions[start..] {
        instruction.retarget(|label| labels[label as usize]);
    }
    let mut here = start;
    while here < instructions.len() {
        if let Instruction::Jump(header) = instructions[here]
            && header as usize <= here
        {
            let pair = jump_back(instructions[header as usize], header, here as u32);
            instructions[here..here + 2].copy_from_slice(&pair);
            here += 1;
        }
        here += 1;
    }
}

/// If the loop begins with a test, the jump back makes that test itself.
fn jump_back(first: Instruction, header: u32, here: u32) -> [Instruction; 2] {
    type LoopIf = fn(u8, Test) -> Instruction;
    let cost = (here - header + 1).min(MAX_LOOP_COST) as u8;
    let go_to = |target| Instruction::Loop { cost, target };
    // Each test, and its opposite once the operands are swapped.
    let (test, same, opposite): (Test, LoopIf, LoopIf) = match first {
        Instruction::JumpIfLess(test) => {
            (test, Instruction::LoopIfLess, Instruction::LoopIfLessEqual)
        }
        Instruction::JumpIfLessEqual(test) => {
            (test, Instruction::LoopIfLessEqual, Instruction::LoopIfLess)
        }
        Instruction::JumpIfEqual(test) => {
            (test, Instruction::LoopIfEqual, Instruction::LoopIfNotEqual)
        }
        Instruction::JumpIfNotEqual(test) => {
            (test, Instruction::LoopIfNotEqual, Instruction::LoopIfEqual)
        }
        _ => return [go_to(header); 2],
    };
    // The arm that holds this jump is the likelier one.
    if test.target <= here {
        return [same(cost, test), go_to(header + 1)];
    }
    let swapped = Test {
        a: test.b,
        b: test.a,
        target: header + 1,
    };
    [opposite(cost, swapped), go_to(test.target)]
}
