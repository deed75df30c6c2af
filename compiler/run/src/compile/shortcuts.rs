//! The commonest pairs of instructions, as one.
//!
//! A shortcut goes before its pair, which stays. So it only has to cover the common case, and never fails.

use rustc_hash::FxHashMap;

use crate::instruction::{Instruction, Shape, Test, Tested, Word, Words};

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
    let plain = Shape::EMPTY;
    let (make, into, shape, operands): (fn(Tested) -> Instruction, _, _, _) = match first {
        Instruction::ReadObject { route, into } => {
            let is_released =
                matches!(second, Instruction::Release(it) if it.leads_to_same(&route));
            return is_released.then_some(Instruction::ReadAndRelease { route, into });
        }
        Instruction::ReadWord { route, into } if route.depth() <= 2 => (
            Instruction::ReadAndJump,
            into,
            route.shape,
            route.operands(),
        ),
        Instruction::Len { list, into } => (Instruction::LenAndJump, into, plain, [list, 0, 0]),
        Instruction::Less(Words { into, a, b, .. }) => {
            (Instruction::LessAndJump, into, plain, [a, b, 0])
        }
        Instruction::FloatLess(Words { into, a, b, .. }) => {
            (Instruction::FloatLessAndJump, into, plain, [a, b, 0])
        }
        _ => return None,
    };
    let (test, outcomes) = jump_on(second, into)?;
    Some(make(Tested::new(shape, operands, test, outcomes)))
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
