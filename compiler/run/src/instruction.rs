//! The machine's instructions.
//!
//! There are two banks of registers: words, for integers and booleans, and objects, for any value. Each function and
//! each constant has registers of its own, and a caller saves those that it needs after a call.

mod operands;

use bils::Stop;
use bils::code::{Compute, Site};
use bils::helper::{FloatOp, Format};
use rustc_hash::FxHashMap;

use crate::value::Value;
pub(crate) use operands::{
    Bounds, Changed, Copying, MAX_DEPTH, Route, Saved, Shape, Slot, Test, Tested, Words,
};

pub(crate) struct Bytecode {
    pub instructions: Vec<Instruction>,
    /// For each instruction, its number as it was emitted. The tables below go by those numbers.
    pub sources: Vec<u32>,
    pub sites: Vec<Site>,
    /// For each instruction whose route stands for several of the source, the site of each step.
    pub step_sites: FxHashMap<u32, Vec<Site>>,
    /// Where each function begins.
    pub entries: Vec<u32>,
    /// For each function.
    pub accessors: Vec<Option<Accessor>>,
    /// For each instruction that computes on words, what it stands for.
    pub operations: FxHashMap<u32, Operation>,
    pub floats: Vec<(FloatOp, Format)>,
    /// The operands of the instructions that have many.
    pub lists: Vec<Vec<Slot>>,
    pub constants: Vec<(Slot, Value)>,
    pub objects: usize,
}

/// It is evaluated as the interpreter would, wherever an instruction is not sure of its result.
pub(crate) struct Operation {
    pub compute: Compute,
    pub operands: Vec<Slot>,
    pub into: Slot,
}

/// A function that only does this to the cell that it captures.
#[derive(Clone, Copy)]
pub(crate) enum Accessor {
    Get,
    Set,
}

/// The number of a word register.
pub(crate) type Word = u16;
/// The number of an object register.
pub(crate) type Object = u16;

/// A function that is not called by name finds its closure and its argument here, and leaves its result here.
pub(crate) const CLOSURE: Object = 0;
pub(crate) const ARGUMENT: Object = 1;
pub(crate) const RESULT: Object = 2;

/// The word for a copy or a save that is not needed.
pub(crate) const SCRATCH: Word = 0;

/// Where [`Instruction::Answer`] stands.
pub(crate) const ANSWER: u32 = 0;

/// Most are named after the operation or the helper that they carry out.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Instruction {
    MoveWord(Copying),
    MoveWords([Copying; 2]),
    Add(Words),
    Sub(Words),
    Mul(Words),
    Div(Words),
    Rem(Words),
    /// The same for signed types of up to 64 bits, where negative operands are as quick as others.
    SignedAdd(Words),
    SignedSub(Words),
    SignedMul(Words),
    SignedDiv(Words),
    SignedRem(Words),
    /// By a constant power of two.
    DivByPower(Words),
    RemByPower(Words),
    AddFits(Words),
    SubFits(Words),
    MulFits(Words),
    /// These give the bits of their result as an unsigned number.
    WrappingAdd(Words),
    WrappingSub(Words),
    WrappingMul(Words),
    And(Words),
    Or(Words),
    Xor(Words),
    /// Reads such bits as a signed number.
    SignExtend(Words),
    Shl(Words),
    Shr(Words),
    CountOnes(Words),
    LeadingZeros(Words),
    TrailingZeros(Words),
    Less(Words),
    LessEqual(Words),
    Equal(Words),
    NotEqual(Words),
    FloatAdd(Words),
    FloatSub(Words),
    FloatMul(Words),
    FloatDiv(Words),
    FloatSqrt(Words),
    /// Rounds to the nearest `f32`.
    FloatNarrow(Word),
    FloatLess(Words),
    FloatLessEqual(Words),
    FloatEqual(Words),
    /// Any other operation, on ranks, with its index in [`Bytecode::floats`].
    Float {
        into: Word,
        operands: [Word; 2],
        number: u16,
    },
    /// Evaluates its entry in [`Bytecode::operations`].
    Evaluate,

    Jump(u32),
    /// A jump back, which costs fuel.
    Loop {
        cost: u8,
        target: u32,
    },
    /// The same, if the test holds.
    LoopIfLess(u8, Test),
    LoopIfLessEqual(u8, Test),
    LoopIfEqual(u8, Test),
    LoopIfNotEqual(u8, Test),
    JumpIfLess(Test),
    JumpIfLessEqual(Test),
    JumpIfEqual(Test),
    JumpIfNotEqual(Test),
    /// Until all functions have their places, the target is one's number. It saves a word, which the return restores. Then,
    /// like a return and a restore, it makes a copy.
    Call {
        saved: Word,
        first: Copying,
        target: u32,
    },
    TailCall {
        first: Copying,
        target: u32,
    },
    /// Of the value in [`CLOSURE`].
    CallClosure {
        is_tail: bool,
    },
    /// If the closure is an [`Accessor`], does its work and jumps.
    Access {
        closure: Object,
        argument: Slot,
        into: Slot,
        target: u32,
    },
    Return(Copying),
    SaveWord(Word),
    SaveWords(Saved),
    RestoreWord(Word, Copying),
    RestoreWords(Saved, Copying),
    SaveObject(Object),
    /// Leaves the register empty.
    SaveLast(Object),
    RestoreObject(Object),

    Move {
        from: Slot,
        into: Slot,
    },
    /// The commonest move, which leaves its source empty.
    MoveLast {
        from: Object,
        into: Object,
    },
    Drop(Object),
    /// With the index of its parts in [`Bytecode::lists`].
    Tuple {
        into: Object,
        parts: u32,
    },
    /// A tuple of two integers.
    Pair {
        into: Object,
        parts: [Word; 2],
    },
    Closure {
        into: Object,
        function: u32,
        captures: u32,
    },
    /// Of the closure in [`CLOSURE`].
    Capture {
        index: u32,
        into: Slot,
    },

    Read {
        route: Route,
        into: Slot,
    },
    /// The same, for a route of one step or more, and each kind of result.
    ReadWord {
        route: Route,
        into: Word,
    },
    ReadFloat {
        route: Route,
        format: Format,
        into: Word,
    },
    ReadObject {
        route: Route,
        into: Object,
    },
    ReadLength {
        route: Route,
        into: Word,
    },
    /// Each has a quick path for its own bank of registers.
    WriteWord {
        route: Route,
        value: Slot,
    },
    WriteObject {
        route: Route,
        value: Slot,
    },

    /// Each shortcut does the work of the two instructions after it, or in a rare case leaves it to them.
    ReadAndRelease {
        route: Route,
        into: Object,
    },
    ReadAndJump(Tested),
    LenAndJump(Tested),
    LessAndJump(Tested),
    FloatLessAndJump(Tested),
    /// Adds one to a counter that is below `limit`, and jumps back if it is then less than the test's other word.
    CountAndLoop {
        cost: u8,
        limit: u32,
        test: Test,
    },
    MoveAndLoop {
        cost: u8,
        copying: Copying,
        test: Test,
    },

    ArrayRepeat {
        into: Object,
        length: u32,
        value: Slot,
    },
    ArrayToList {
        array: Object,
        into: Object,
    },
    ListToArray {
        list: Object,
        length: u32,
        into: Object,
    },
    Box {
        value: Slot,
        into: Object,
    },
    Unbox {
        pointer: Object,
        into: Slot,
    },
    NewCell {
        value: Slot,
        into: Object,
    },
    Load {
        cell: Object,
        into: Slot,
    },
    Store {
        cell: Object,
        value: Slot,
    },

    Len {
        list: Object,
        into: Word,
    },
    Push {
        list: Changed,
        value: Slot,
    },
    /// The same, for a list that stays in its register.
    PushWord {
        list: Object,
        value: Slot,
    },
    PushLast {
        list: Object,
        value: Object,
    },
    Cons {
        list: Changed,
        value: Slot,
    },
    Append {
        list: Changed,
        back: Slot,
    },
    Slice {
        list: Changed,
        start: Word,
        end: Word,
    },
    Splice {
        list: Changed,
        start: Word,
        part: Slot,
    },
    Insert {
        list: Changed,
        index: Word,
        value: Slot,
    },
    Remove {
        list: Changed,
        start: Word,
        end: Word,
    },
    Find {
        list: Object,
        key: Slot,
        into: Word,
    },
    Repeat {
        value: Slot,
        count: Word,
        into: Object,
    },
    Compact(Changed),

    /// These let go of a part that will be overwritten before it is read, so that it has one owner less.
    Release(Route),
    ReleaseCell(Object),

    Choose(Slot),
    Print(Slot),
    Output(Slot),
    Stop(Stop),
    /// Where a return to the program's caller leads.
    Answer,
}

const _: () = assert!(size_of::<Instruction>() == 16);

impl Instruction {
    /// Where it may jump to within its function.
    pub fn target(mut self) -> Option<u32> {
        let mut found = None;
        self.retarget(|target| *found.insert(target));
        found
    }

    pub fn retarget(&mut self, change: impl FnOnce(u32) -> u32) {
        match self {
            Instruction::Jump(target)
            | Instruction::Loop { target, .. }
            | Instruction::Access { target, .. } => *target = change(*target),
            Instruction::JumpIfLess(test)
            | Instruction::JumpIfLessEqual(test)
            | Instruction::JumpIfEqual(test)
            | Instruction::JumpIfNotEqual(test)
            | Instruction::LoopIfLess(_, test)
            | Instruction::LoopIfLessEqual(_, test)
            | Instruction::LoopIfEqual(_, test)
            | Instruction::LoopIfNotEqual(_, test)
            | Instruction::CountAndLoop { test, .. }
            | Instruction::MoveAndLoop { test, .. } => test.target = change(test.target),
            Instruction::ReadAndJump(tested)
            | Instruction::LenAndJump(tested)
            | Instruction::LessAndJump(tested)
            | Instruction::FloatLessAndJump(tested) => tested.target = change(tested.target),
            _ => {}
        }
    }

    /// Whether the instruction after it may come next.
    pub fn falls_through(self) -> bool {
        !matches!(
            self,
            Instruction::Jump(_)
                | Instruction::Loop { .. }
                | Instruction::Return(_)
                | Instruction::TailCall { .. }
                | Instruction::CallClosure { is_tail: true }
                | Instruction::Stop(_)
                | Instruction::Answer
        )
    }
}
