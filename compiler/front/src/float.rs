//! The floating-point types, their literals, and their operators in constants.

use crate::Int;
use crate::tree::{BinaryOp, FloatFunction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatTy {
    F32,
    F64,
}

/// A number as each of the types holds it. Rounding a literal to `f64` and then to `f32` would not always be right.
#[derive(Clone, Copy, Debug)]
pub struct Float {
    single: f32,
    double: f64,
}

impl FloatTy {
    pub(crate) const ALL: [FloatTy; 2] = [FloatTy::F32, FloatTy::F64];

    pub fn name(self) -> &'static str {
        match self {
            FloatTy::F32 => "f32",
            FloatTy::F64 => "f64",
        }
    }

    pub(crate) fn named(name: &str) -> Option<FloatTy> {
        FloatTy::ALL.into_iter().find(|ty| ty.name() == name)
    }

    pub(crate) fn bits(self) -> u32 {
        match self {
            FloatTy::F32 => 32,
            FloatTy::F64 => 64,
        }
    }

    /// The nearest value of the type.
    pub(crate) fn round(self, value: f64) -> f64 {
        Float::from(value).at(self)
    }

    /// `as`, from an integer.
    pub(crate) fn nearest_to(self, value: &Int) -> Option<f64> {
        Some(Float::parse(&value.to_string())?.at(self))
    }

    /// An arithmetic operator. An `f64` has so many more digits than an `f32` that rounding twice does no harm here.
    pub(crate) fn operate(self, op: BinaryOp, a: f64, b: f64) -> Option<f64> {
        Some(self.round(match op {
            BinaryOp::Add => a + b,
            BinaryOp::Sub => a - b,
            BinaryOp::Mul => a * b,
            BinaryOp::Div => a / b,
            BinaryOp::Rem => a % b,
            _ => return None,
        }))
    }
}

pub(crate) fn compare(op: BinaryOp, a: f64, b: f64) -> Option<bool> {
    Some(match op {
        BinaryOp::Eq => a == b,
        BinaryOp::Ne => a != b,
        BinaryOp::Lt => a < b,
        BinaryOp::Le => a <= b,
        BinaryOp::Gt => a > b,
        BinaryOp::Ge => a >= b,
        _ => return None,
    })
}

/// The functions of one operand whose result needs no rounding.
pub(crate) fn apply(function: FloatFunction, value: f64) -> Option<f64> {
    Some(match function {
        FloatFunction::Abs => value.abs(),
        FloatFunction::Floor => value.floor(),
        FloatFunction::Ceil => value.ceil(),
        FloatFunction::Trunc => value.trunc(),
        FloatFunction::Round => value.round(),
        FloatFunction::RoundTiesEven => value.round_ties_even(),
        _ => return None,
    })
}

impl Float {
    pub(crate) fn parse(digits: &str) -> Option<Float> {
        Some(Float {
            single: digits.parse().ok()?,
            double: digits.parse().ok()?,
        })
    }

    /// Its value at a type. An `f64` holds every `f32` exactly.
    pub fn at(self, ty: FloatTy) -> f64 {
        match ty {
            FloatTy::F32 => self.single.into(),
            FloatTy::F64 => self.double,
        }
    }

    pub(crate) fn negated(self) -> Float {
        Float {
            single: -self.single,
            double: -self.double,
        }
    }
}

impl From<f64> for Float {
    fn from(double: f64) -> Float {
        Float {
            single: double as f32,
            double,
        }
    }
}

/// The same number, so that `0.0` is not `-0.0`.
impl PartialEq for Float {
    fn eq(&self, other: &Float) -> bool {
        self.single.to_bits() == other.single.to_bits()
            && self.double.to_bits() == other.double.to_bits()
    }
}
