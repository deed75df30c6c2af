//! What the helpers on integers compute, and why a helper panics.

use std::fmt;

use super::{SizedOp, Width};
use crate::Int;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Overflow(SizedOp),
    DivisionByZero,
    RemainderByZero,
    Index { index: Int, length: usize },
    Range { start: Int, end: Int, length: usize },
    Length { expected: usize, found: usize },
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Overflow(op) => {
                let action = match op {
                    SizedOp::Add => "add",
                    SizedOp::Sub => "subtract",
                    SizedOp::Mul => "multiply",
                    SizedOp::Neg => "negate",
                    SizedOp::Div => "divide",
                    SizedOp::Rem => "calculate the remainder",
                    SizedOp::Shl => "shift left",
                    _ => "shift right",
                };
                write!(out, "attempt to {action} with overflow")
            }
            Fault::DivisionByZero => out.write_str("attempt to divide by zero"),
            Fault::RemainderByZero => {
                out.write_str("attempt to calculate the remainder with a divisor of zero")
            }
            Fault::Index { index, length } => {
                write!(
                    out,
                    "index out of bounds: the len is {length} but the index is {index}"
                )
            }
            Fault::Range { start, end, length } => {
                write!(
                    out,
                    "range {start}..{end} is out of range for a slice of length {length}"
                )
            }
            Fault::Length { expected, found } => {
                write!(out, "expected {expected} elements, found {found}")
            }
        }
    }
}

impl Width {
    pub fn contains(self, value: &Int) -> bool {
        match i128::try_from(value) {
            Ok(small) if self.signed => matches!(small >> (self.bits - 1), 0 | -1),
            Ok(small) => small >= 0 && (self.bits == 128 || small >> self.bits == 0),
            Err(_) => !self.signed && self.bits == 128 && u128::try_from(value).is_ok(),
        }
    }

    pub fn wrap(self, value: &Int) -> Int {
        self.read(self.low_bits(value))
    }

    /// The value modulo two to the number of bits.
    fn low_bits(self, value: &Int) -> u128 {
        let low = match i128::try_from(value) {
            Ok(small) => small as u128,
            Err(_) => {
                u128::try_from(value & Int::from(u128::MAX)).expect("the mask leaves 128 bits")
            }
        };
        low & (u128::MAX >> (128 - self.bits))
    }

    fn read(self, bits: u128) -> Int {
        let spare = 128 - self.bits;
        if self.signed {
            Int::from((bits << spare) as i128 >> spare)
        } else {
            Int::from(bits << spare >> spare)
        }
    }
}

pub fn quotient(a: &Int, b: &Int) -> Result<Int, Fault> {
    if b.is_zero() {
        Err(Fault::DivisionByZero)
    } else {
        Ok(a / b)
    }
}

pub fn remainder(a: &Int, b: &Int) -> Result<Int, Fault> {
    if b.is_zero() {
        Err(Fault::RemainderByZero)
    } else {
        Ok(a % b)
    }
}

impl SizedOp {
    /// Whether it gives a boolean, which [`SizedOp::apply`] writes as 0 or 1.
    pub fn is_test(self) -> bool {
        matches!(
            self,
            SizedOp::Is | SizedOp::AddFits | SizedOp::SubFits | SizedOp::MulFits
        )
    }

    /// An operation of one operand ignores `b`.
    pub fn apply(self, width: Width, a: &Int, b: &Int) -> Result<Int, Fault> {
        use SizedOp::*;
        let checked = |exact: Int| {
            if width.contains(&exact) {
                Ok(exact)
            } else {
                Err(Fault::Overflow(self))
            }
        };
        let fits = |exact: &Int| Int::from(width.contains(exact));
        let bits = |value| width.low_bits(value);
        let amount = || bits(b) as usize % width.bits as usize;
        Ok(match self {
            Is => fits(a),
            Wrap => width.wrap(a),
            Add => checked(a + b)?,
            Sub => checked(a - b)?,
            Mul => checked(a * b)?,
            Neg => checked(-a)?,
            Div => checked(quotient(a, b)?)?,
            Rem => remainder(a, b).and_then(|rest| checked(a / b).and(Ok(rest)))?,
            WrappingAdd => width.read(bits(a).wrapping_add(bits(b))),
            WrappingSub => width.read(bits(a).wrapping_sub(bits(b))),
            WrappingMul => width.read(bits(a).wrapping_mul(bits(b))),
            AddFits => fits(&(a + b)),
            SubFits => fits(&(a - b)),
            MulFits => fits(&(a * b)),
            Shl | Shr if *b != Int::from(amount()) => return Err(Fault::Overflow(self)),
            Shl | WrappingShl => width.read(bits(a) << amount()),
            Shr | WrappingShr if width.signed => {
                let spare = 128 - width.bits;
                Int::from((bits(a) << spare) as i128 >> spare >> amount())
            }
            Shr | WrappingShr => Int::from(bits(a) >> amount()),
            And => width.read(bits(a) & bits(b)),
            Or => width.read(bits(a) | bits(b)),
            Xor => width.read(bits(a) ^ bits(b)),
            Not => width.read(!bits(a)),
            CountOnes => bits(a).count_ones().into(),
            LeadingZeros => (bits(a).leading_zeros() - (128 - width.bits)).into(),
            TrailingZeros => bits(a).trailing_zeros().min(width.bits).into(),
        })
    }
}
