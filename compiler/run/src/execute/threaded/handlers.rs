//! Which handler an instruction gets. The compiler makes one for each common pair of instructions, and for each shape of a
//! short route, and any other instruction has that of its kind.

use super::{Handler, pair};
use crate::Observer;
use crate::execute::actions::{Action, ForAction, for_action, kind};
use crate::execute::processor::{Flow, Processor, Result};
use crate::instruction::{Instruction, Shape};

pub(super) fn choose(instruction: &Instruction, next: Option<&Instruction>) -> Handler {
    for find in [pair_on_words, pair_on_floats, pair_around_call] {
        if let Some(handler) = next.and_then(|next| find(instruction, next)) {
            return handler;
        }
    }
    special_handler(instruction).unwrap_or_else(|| for_action(instruction))
}

/// An action for one shape of route, and one set of outcomes. Zero is for either that it does not have.
struct Special<A, const SHAPE: u8, const OUTCOMES: u8>(A);

impl<A: Action, const SHAPE: u8, const OUTCOMES: u8> Action for Special<A, SHAPE, OUTCOMES> {
    fn covers(instruction: &Instruction) -> bool {
        let (shape, outcomes) = details(instruction);
        A::covers(instruction) && (shape, outcomes) == (SHAPE, OUTCOMES)
    }

    #[inline(always)]
    fn run<O: Observer + ?Sized>(p: &mut Processor<O>, instruction: &Instruction) -> Result<Flow> {
        (p.shape, p.outcomes) = (Some(Shape(SHAPE)), Some(OUTCOMES));
        A::run(p, instruction)
    }
}

/// Evaluates the body with a number as a constant, if it is among those listed.
macro_rules! with_constant {
    ($name:ident = $number:expr, [$($value:literal)*], $body:expr) => {
        match $number {
            $($value => {
                const $name: u8 = $value;
                $body
            })*
            _ => None,
        }
    };
}

/// The shape and the outcomes, as [`Special`] has them.
fn details(instruction: &Instruction) -> (u8, u8) {
    match instruction {
        Instruction::ReadWord { route, .. }
        | Instruction::ReadFloat { route, .. }
        | Instruction::ReadObject { route, .. }
        | Instruction::ReadLength { route, .. }
        | Instruction::WriteWord { route, .. }
        | Instruction::WriteObject { route, .. }
        | Instruction::ReadAndRelease { route, .. } => (route.shape.0, 0),
        Instruction::ReadAndJump(tested) => (tested.route().shape.0, tested.outcomes()),
        Instruction::LenAndJump(tested)
        | Instruction::LessAndJump(tested)
        | Instruction::FloatLessAndJump(tested) => (0, tested.outcomes()),
        _ => (0, 0),
    }
}

fn special_handler(instruction: &Instruction) -> Option<Handler> {
    fn along<A: Action>(shape: u8) -> Option<Handler> {
        with_constant!(SHAPE = shape, [2 3 4 5 6 7 8 9 10 11 12 13 14 15], Some(Handler::of::<Special<A, SHAPE, 0>>()))
    }
    fn testing<A: Action, const SHAPE: u8>(outcomes: u8) -> Option<Handler> {
        with_constant!(OUTCOMES = outcomes, [1 2 3 4 5 6], Some(Handler::of::<Special<A, SHAPE, OUTCOMES>>()))
    }
    let (shape, outcomes) = details(instruction);
    match instruction {
        Instruction::ReadWord { .. } => along::<kind::ReadWord>(shape),
        Instruction::ReadFloat { .. } => along::<kind::ReadFloat>(shape),
        Instruction::ReadObject { .. } => along::<kind::ReadObject>(shape),
        Instruction::ReadLength { .. } => along::<kind::ReadLength>(shape),
        Instruction::WriteWord { .. } => along::<kind::WriteWord>(shape),
        Instruction::WriteObject { .. } => along::<kind::WriteObject>(shape),
        Instruction::ReadAndRelease { .. } => along::<kind::ReadAndRelease>(shape),
        Instruction::ReadAndJump(_) => {
            with_constant!(SHAPE = shape, [2 3 4 5 6 7], testing::<kind::ReadAndJump, SHAPE>(outcomes))
        }
        Instruction::LenAndJump(_) => testing::<kind::LenAndJump, 0>(outcomes),
        Instruction::LessAndJump(_) => testing::<kind::LessAndJump, 0>(outcomes),
        Instruction::FloatLessAndJump(_) => testing::<kind::FloatLessAndJump, 0>(outcomes),
        _ => None,
    }
}

/// Defines a function that has a handler for each action of the first list followed by one of either list.
macro_rules! pairs {
    ($name:ident: [$($first:ty),*] [$($last:ty),*]) => {
        fn $name(first: &Instruction, second: &Instruction) -> Option<Handler> {
            use kind::*;
            fn after<A: Action>(second: &Instruction) -> Option<Handler> {
                $(if <$first>::covers(second) { return Some(Handler(pair::<A, $first>)); })*
                $(if <$last>::covers(second) { return Some(Handler(pair::<A, $last>)); })*
                None
            }
            $(if <$first>::covers(first) { return after::<$first>(second); })*
            None
        }
    };
}

type ReadItem = Special<kind::ReadWord, { Shape::ITEM.0 }, 0>;

pairs! { pair_on_words:
    [MoveWord, MoveWords, Add, Sub, Mul, Rem, SignedAdd, SignedSub, SignedMul, SignExtend, DivByPower, RemByPower, WrappingAdd,
        WrappingMul, And, Xor, Shl, Shr, JumpIfLess, JumpIfLessEqual, JumpIfEqual, JumpIfNotEqual, ReadItem]
    [Div, SignedRem, Jump, Loop, LoopIfLess, LoopIfLessEqual, LoopIfEqual, LoopIfNotEqual, CountAndLoop, MoveAndLoop, Call, Return]
}

pairs! { pair_on_floats:
    [FloatAdd, FloatSub, FloatMul, FloatDiv]
    [Add, CountAndLoop]
}

pairs! { pair_around_call:
    [MoveWord, MoveLast, Drop, SaveLast, RestoreObject]
    [Call, Return, Loop]
}
