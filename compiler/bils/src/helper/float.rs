//! Floats as integers, and the helpers on them.
//!
//! A float is its *rank*: its place in the order of all floats of its format, counted from `0.0`.
//!
//! | Float | `-inf` | … | `-5e-324` | `-0.0` | `0.0` | `5e-324` | … | `inf` | NaN |
//! |---|---|---|---|---|---|---|---|---|---|
//! | Rank | `-i - 1` | … | -2 | -1 | 0 | 1 | … | `i` | `i + 1` |
//!
//! The rank of a positive float is its bits. There is one NaN, so two floats are alike just if their ranks are
//! equal. A helper takes any integer that is no rank for NaN.

mod arithmetic;
mod definition;

use super::Width;
use crate::Int;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Format {
    F32,
    F64,
}

/// None of these panics. Each result is rounded to the nearest float, and to an even rank on a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FloatOp {
    /// `v`: whether it is a rank.
    Is,
    IsNan,
    /// `(a, b)`: false if either is NaN. The two zeros are equal.
    Equal,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Neg,
    Abs,
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Sqrt,
    /// `(a, b, c)`: `a * b + c`, rounded once.
    MulAdd,
    Round(Rounding),
    /// `(digits, exponent)`: the float for `digits * 10^exponent`.
    Decimal,
    FromInt,
    /// From the other format.
    Convert,
    /// Truncates and saturates. NaN gives 0.
    ToInt(Width),
    /// `(v, precision)`: the bytes of its text, with that many digits after the point. With a negative precision,
    /// the fewest digits that read back as `v`.
    Text(Notation),
    /// It has no definition, and a proof must hold for any pure function in its place. A run uses `libm`.
    Inexact(Inexact),
    /// Only the other definitions call it.
    Support(Support),
}

/// To a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Rounding {
    Floor,
    Ceil,
    Trunc,
    TiesAway,
    TiesEven,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Notation {
    /// `1500`
    Plain,
    /// `1.5e3`
    Scientific,
}

/// These count in *units* of the least positive float, of which every finite float is a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Support {
    /// `(base, n)`: the power, or 1 if `n` is negative.
    Raise,
    /// `v`: its magnitude in units.
    Units,
    /// `(n, d)`: the integer nearest to `n / d`, and the even one on a tie.
    Ratio,
    /// `(negative, n, d)`: the float nearest to `n / d` units, which is infinite if `d` is 0.
    Nearest,
}

/// The functions whose precision is left to the platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Inexact {
    /// Its second operand is an integer.
    Powi,
    Powf,
    Exp,
    Exp2,
    ExpM1,
    Ln,
    Ln1p,
    Log,
    Log2,
    Log10,
    Cbrt,
    Hypot,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    ToDegrees,
    ToRadians,
}

/// A greater precision is taken for this.
pub const MAX_PRECISION: usize = 65_535;

impl Format {
    pub const ALL: [Format; 2] = [Format::F32, Format::F64];

    pub fn name(self) -> &'static str {
        match self {
            Format::F32 => "f32",
            Format::F64 => "f64",
        }
    }

    pub fn other(self) -> Format {
        match self {
            Format::F32 => Format::F64,
            Format::F64 => Format::F32,
        }
    }

    #[inline]
    pub fn fraction_bits(self) -> usize {
        match self {
            Format::F32 => 23,
            Format::F64 => 52,
        }
    }

    #[inline]
    pub fn exponent_bits(self) -> usize {
        match self {
            Format::F32 => 8,
            Format::F64 => 11,
        }
    }

    /// `1.0` is two to this many units.
    pub fn unit_bits(self) -> usize {
        (1 << (self.exponent_bits() - 1)) - 2 + self.fraction_bits()
    }

    #[inline]
    pub fn infinity(self) -> i64 {
        ((1 << self.exponent_bits()) - 1) << self.fraction_bits()
    }

    /// The least rank, which is that of minus infinity.
    #[inline]
    pub fn least(self) -> i64 {
        -1 - self.infinity()
    }

    /// The greatest rank.
    #[inline]
    pub fn nan(self) -> i64 {
        self.infinity() + 1
    }

    /// Of the nearest float of this format.
    pub fn rank(self, value: f64) -> Int {
        self.rank_of(value).into()
    }

    #[inline]
    pub fn rank_of(self, value: f64) -> i64 {
        let magnitude = match self {
            Format::F32 => i64::from((value as f32).abs().to_bits()),
            Format::F64 => value.abs().to_bits() as i64,
        };
        if value.is_nan() {
            self.nan()
        } else if value.is_sign_negative() {
            -1 - magnitude
        } else {
            magnitude
        }
    }

    /// An `f64` holds every `f32` exactly.
    pub fn value(self, rank: &Int) -> f64 {
        i64::try_from(rank).map_or(f64::NAN, |rank| self.value_at(rank))
    }

    #[inline]
    pub fn value_at(self, rank: i64) -> f64 {
        if !(self.least()..self.nan()).contains(&rank) {
            return f64::NAN;
        }
        let bits = if rank < 0 { -1 - rank } else { rank };
        let magnitude = match self {
            Format::F32 => f64::from(f32::from_bits(bits as u32)),
            Format::F64 => f64::from_bits(bits as u64),
        };
        if rank < 0 { -magnitude } else { magnitude }
    }

    /// The rank for a text such as `1.5e3`.
    pub fn parse(self, text: &str) -> Option<Int> {
        Some(self.rank(match self {
            Format::F32 => text.parse::<f32>().ok()?.into(),
            Format::F64 => text.parse().ok()?,
        }))
    }

    /// As Rust writes it: `0.1`, `1e16` or `f64::NAN`.
    pub fn literal(self, rank: &Int) -> String {
        let value = self.value(rank);
        match self {
            _ if value.is_nan() => format!("{}::NAN", self.name()),
            _ if value == f64::INFINITY => format!("{}::INFINITY", self.name()),
            _ if value == f64::NEG_INFINITY => format!("{}::NEG_INFINITY", self.name()),
            Format::F32 => format!("{:?}", value as f32),
            Format::F64 => format!("{value:?}"),
        }
    }

    /// The shortest operands for which [`FloatOp::Decimal`] gives this float. Nothing if there are none.
    pub fn decimal(self, rank: &Int) -> Option<(i64, i32)> {
        if *rank == Int::NEG_ONE {
            return None;
        }
        let text = Notation::Scientific.text(self, rank, &Int::NEG_ONE);
        let (digits, exponent) = text.split_once('e')?;
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let exponent = exponent.parse::<i32>().ok()? - fraction.len() as i32;
        Some((format!("{whole}{fraction}").parse().ok()?, exponent))
    }
}

impl Inexact {
    /// Each is also the name of Rust's method.
    pub const NAMES: [(Inexact, &'static str); 27] = [
        (Inexact::Powi, "powi"),
        (Inexact::Powf, "powf"),
        (Inexact::Exp, "exp"),
        (Inexact::Exp2, "exp2"),
        (Inexact::ExpM1, "exp_m1"),
        (Inexact::Ln, "ln"),
        (Inexact::Ln1p, "ln_1p"),
        (Inexact::Log, "log"),
        (Inexact::Log2, "log2"),
        (Inexact::Log10, "log10"),
        (Inexact::Cbrt, "cbrt"),
        (Inexact::Hypot, "hypot"),
        (Inexact::Sin, "sin"),
        (Inexact::Cos, "cos"),
        (Inexact::Tan, "tan"),
        (Inexact::Asin, "asin"),
        (Inexact::Acos, "acos"),
        (Inexact::Atan, "atan"),
        (Inexact::Atan2, "atan2"),
        (Inexact::Sinh, "sinh"),
        (Inexact::Cosh, "cosh"),
        (Inexact::Tanh, "tanh"),
        (Inexact::Asinh, "asinh"),
        (Inexact::Acosh, "acosh"),
        (Inexact::Atanh, "atanh"),
        (Inexact::ToDegrees, "to_degrees"),
        (Inexact::ToRadians, "to_radians"),
    ];

    pub fn name(self) -> &'static str {
        super::name_in(&Inexact::NAMES, self)
    }
}

impl FloatOp {
    const NAMES: [(FloatOp, &'static str); 30] = [
        (FloatOp::Is, "is"),
        (FloatOp::IsNan, "is_nan"),
        (FloatOp::Equal, "eq"),
        (FloatOp::Less, "lt"),
        (FloatOp::LessEqual, "le"),
        (FloatOp::Greater, "gt"),
        (FloatOp::GreaterEqual, "ge"),
        (FloatOp::Neg, "neg"),
        (FloatOp::Abs, "abs"),
        (FloatOp::Add, "add"),
        (FloatOp::Sub, "sub"),
        (FloatOp::Mul, "mul"),
        (FloatOp::Div, "div"),
        (FloatOp::Rem, "rem"),
        (FloatOp::Sqrt, "sqrt"),
        (FloatOp::MulAdd, "mul_add"),
        (FloatOp::Round(Rounding::Floor), "floor"),
        (FloatOp::Round(Rounding::Ceil), "ceil"),
        (FloatOp::Round(Rounding::Trunc), "trunc"),
        (FloatOp::Round(Rounding::TiesAway), "round"),
        (FloatOp::Round(Rounding::TiesEven), "round_ties_even"),
        (FloatOp::Decimal, "decimal"),
        (FloatOp::FromInt, "int_to"),
        (FloatOp::Convert, "float_to"),
        (FloatOp::Text(Notation::Plain), "plain_text"),
        (FloatOp::Text(Notation::Scientific), "scientific_text"),
        (FloatOp::Support(Support::Raise), "raise"),
        (FloatOp::Support(Support::Units), "units"),
        (FloatOp::Support(Support::Ratio), "ratio"),
        (FloatOp::Support(Support::Nearest), "nearest"),
    ];

    pub fn all() -> impl Iterator<Item = FloatOp> {
        let plain = FloatOp::NAMES.into_iter().map(|(op, _)| op);
        plain
            .chain(Width::ALL.map(FloatOp::ToInt))
            .chain(Inexact::NAMES.map(|(function, _)| FloatOp::Inexact(function)))
    }

    /// The helper's name, such as `add_f64` or `u8_of_f32`.
    pub fn name(self, format: Format) -> String {
        let format = format.name();
        match self {
            FloatOp::ToInt(width) => format!("{}_of_{format}", width.name),
            FloatOp::Inexact(function) => format!("{}_{format}", function.name()),
            _ => format!("{}_{format}", super::name_in(&FloatOp::NAMES, self)),
        }
    }

    pub(super) fn named(name: &str) -> Option<(FloatOp, Format)> {
        let format = Format::ALL
            .into_iter()
            .find(|format| name.ends_with(format.name()))?;
        let op = FloatOp::all().find(|op| op.name(format) == name)?;
        Some((op, format))
    }

    pub fn operands(self) -> &'static [&'static str] {
        use FloatOp::{Add, Div, Equal, Greater, GreaterEqual, Less, LessEqual, Mul, Rem, Sub};
        match self {
            Equal | Less | LessEqual | Greater | GreaterEqual | Add | Sub | Mul | Div | Rem => {
                &["a", "b"]
            }
            FloatOp::Inexact(Inexact::Powf | Inexact::Log | Inexact::Hypot | Inexact::Atan2) => {
                &["a", "b"]
            }
            FloatOp::Inexact(Inexact::Powi) => &["v", "n"],
            FloatOp::MulAdd => &["a", "b", "c"],
            FloatOp::FromInt => &["n"],
            FloatOp::Decimal => &["digits", "exponent"],
            FloatOp::Text(_) => &["v", "precision"],
            FloatOp::Support(Support::Raise) => &["base", "n"],
            FloatOp::Support(Support::Ratio) => &["n", "d"],
            FloatOp::Support(Support::Nearest) => &["negative", "n", "d"],
            _ => &["v"],
        }
    }

    /// Whether the operand at this index is a float of the helper's format.
    pub fn takes_float(self, index: usize) -> bool {
        match self {
            FloatOp::Decimal | FloatOp::FromInt | FloatOp::Convert | FloatOp::Support(_) => false,
            FloatOp::Text(_) | FloatOp::Inexact(Inexact::Powi) => index == 0,
            _ => true,
        }
    }

    /// Whether it gives a boolean, which [`FloatOp::apply`] writes as 0 or 1.
    pub fn is_test(self) -> bool {
        use FloatOp::{Equal, Greater, GreaterEqual, Is, IsNan, Less, LessEqual};
        matches!(
            self,
            Is | IsNan | Equal | Less | LessEqual | Greater | GreaterEqual
        )
    }
}
