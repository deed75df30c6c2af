//! Computes a formula for many assignments at once, on machine integers.
//!
//! The formula becomes straight-line code over registers of [`LANES`] words, one for each assignment of a batch. An
//! instruction is then one short loop, which the compiler vectorises.
//!
//! A register holds its term's value *modulo* 2^64, or modulo 2^128 if it is wide. Sums and products need no more,
//! however great their true values are. A comparison or a division needs the true value, and gets it from the term's
//! range. If `x` is from -5 to 100, then `x + 5` modulo 2^64 is the true `x + 5`, so `x <= 7` is an unsigned
//! `x + 5 <= 12`. A formula that needs the true value of a term whose range is too long for 128 bits is refused.

mod allocate;
mod compile;
mod execute;

use std::ops;

use bils::helper::{FloatOp, Format};

use super::{BitOp, Numbering, Term, Terms};
use crate::clock::{Clock, Steps};

/// A dozen registers of this many words fit a processor's first cache.
const LANES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Size {
    /// Words of 64 bits.
    Narrow,
    /// Words of 128 bits.
    Wide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Register {
    size: Size,
    index: usize,
}

/// The operands are `a`, `b` and `c`. All words are unsigned, and a boolean is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Op {
    /// The number of each lane's assignment.
    Number,
    Constant(u128),
    /// From the other size.
    Resize,
    Add,
    Subtract,
    Multiply,
    ShiftLeft(u32),
    ShiftRight(u32),
    Bits(BitOp),
    /// 0 if `b` is.
    Divide,
    /// The same for narrow operands below 2^52, which floats divide exactly and several at a time.
    DivideSmall,
    AtMost,
    Equals,
    /// `b` where `a` holds, and `c` elsewhere.
    Select,
    /// On ranks and integers that fit an `i64`.
    Float(FloatOp, Format),
}

#[derive(Clone, Debug)]
struct Instruction {
    op: Op,
    into: Register,
    /// Those that it lacks repeat the first.
    operands: [Register; 3],
}

pub(crate) struct Lanes {
    code: Vec<Instruction>,
    registers: execute::Registers,
    result: Register,
    /// Of one batch.
    cost: Steps,
    /// The first number of the batch that the registers hold.
    batch: Option<u64>,
}

impl Lanes {
    /// Nothing if the formula has an unknown that is not numbered, or an operation that lanes cannot do.
    pub fn new(terms: &Terms, formula: Term, numbering: &Numbering) -> Option<Lanes> {
        let (mut code, result) = compile::compile(terms, formula, numbering)?;
        let (counts, result) = allocate::allocate(&mut code, result);
        let mut registers = execute::Registers::new(counts);
        let (constants, code): (Vec<_>, Vec<_>) = code
            .into_iter()
            .partition(|it| matches!(it.op, Op::Constant(_)));
        execute::run(&constants, &mut registers, 0);
        Some(Lanes {
            cost: code.iter().map(Instruction::cost).sum::<Steps>() + 50,
            code,
            registers,
            result,
            batch: None,
        })
    }

    pub fn cost_of(&self, assignments: u64) -> Steps {
        self.cost.saturating_mul(assignments.div_ceil(LANES as u64))
    }

    /// The first of these numbers for whose assignment the formula holds.
    pub fn find(&mut self, numbers: ops::Range<u64>, clock: &Clock) -> Option<u64> {
        let mut next = numbers.start;
        while next < numbers.end {
            let skipped = next % LANES as u64;
            let batch = next - skipped;
            if self.batch.replace(batch) != Some(batch) {
                execute::run(&self.code, &mut self.registers, batch);
                clock.spend(self.cost);
            }
            let holds = &self.registers.narrow[self.result.index][skipped as usize..];
            // A fold is vectorised, and a search is not.
            if holds.iter().fold(0, |any, lane| any | lane.0) != 0 {
                let found = next + holds.iter().position(|lane| lane.0 != 0)? as u64;
                return (found < numbers.end).then_some(found);
            }
            next = batch + LANES as u64;
        }
        None
    }
}

impl Instruction {
    /// For one batch.
    fn cost(&self) -> Steps {
        match (self.op, self.into.size) {
            (Op::Divide, Size::Wide) => 1500,
            (_, Size::Wide) => 120,
            (Op::Divide, Size::Narrow) => 500,
            (Op::Float(FloatOp::Rem, _), _) => 4000,
            (Op::Float(..), _) => 400,
            (Op::DivideSmall, _) => 90,
            (Op::Multiply, _) => 25,
            _ => 18,
        }
    }
}
