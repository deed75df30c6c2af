//! The commonest pairs of instructions, as one.
//!
//! A shortcut goes before its pair, which stays. So it only has to cover the common case, and never fails.

use rustc_hash::FxHashMap;

use crate::instruction::{Instruction, Test, Tested, Word};

/// Words with their values.
pub(super) type Constants = FxHashMap<Word, i128>;

pub(super) fn shortcut(
    first: Instruction,
    second: Instruction,
    constants: &Constants,
) -> Option<Instruction> {
    if let Instruction::LoopIfLess(cost, test) = second {
        return match first {
            Instruction::MoveWord(copying) => Some(Instruction::MoveAndLoop {
                cost,
                copying,
                test,
            }),
            Instruction::Add(words) | Instruction::SignedAdd(words)
                if [words.into, words.a] == [test.a; 2]
                    && test.a != test.b
                    && constants.get(&{ words.b }) == Some(&1) =>
            {
                let limit = words.bounds.greatest.try_into().unwrap_or(u32::MAX);
                Some(Instruction::CountAndLoop { cost, limit, test })
            }
            _ => None,
        };
    }
    let (make, into, operands): (fn(Tested) -> Instruction, _, _) = match first {
        Instruction::GetWord { route, into } => {
            (Instruction::GetWordAndJump, into, route.operands())
        }
        Instruction::GetField { route, into } => {
            (Instruction::GetFieldAndJump, into, route.operands())
        }
        Instruction::GetNested { route, into } => {
            (Instruction::GetNestedAndJump, into, route.operands())
        }
        Instruction::Len { list, into } => (Instruction::LenAndJump, into, [list, 0, 0]),
        Instruction::Less(words) => (Instruction::LessAndJump, words.into, [words.a, words.b, 0]),
        Instruction::FloatLess(words) => (
            Instruction::FloatLessAndJump,
            words.into,
            [words.a, words.b, 0],
        ),
        _ => return None,
    };
    let (test, outcomes) = jump_on(second, into)?;
    Some(make(Tested {
        outcomes,
        into,
        operands,
        other: test.b,
        target: test.target,
    }))
}

/// The jump's test with this word first, and the outcomes on which it is taken.
fn jump_on(jump: Instruction, word: Word) -> Option<(Test, u8)> {
    let (less, equal, greater) = (Tested::LESS, Tested::EQUAL, Tested::GREATER);
    let (test, outcomes, mirrored) = match jump {
        Instruction::JumpIfLess(test) => (test, less, greater),
        Instruction::JumpIfLessEqual(test) => (test, less | equal, greater | equal),
        Instruction::JumpIfEqual(test) => (test, equal, equal),
        Instruction::JumpIfNotEqual(test) => (test, less | greater, less | greater),
        _ => return None,
    };
    match [test.a == word, test.b == word] {
        [true, false] => Some((test, outcomes)),
        [false, true] => Some((
            Test {
                a: test.b,
                b: test.a,
                ..test
            },
            mirrored,
        )),
        _ => None,
    }
}
