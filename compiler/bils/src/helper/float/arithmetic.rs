//! What the helpers on floats compute. The results are the same on every machine, and in wasm.
//!
//! An `f32` is computed as an `f64` and rounded again. For one `+`, `*`, `/` or `sqrt` that is exact, since an
//! `f64` has more than twice as many digits.

use super::{FloatOp, Format, Inexact, MAX_PRECISION, Notation, Rounding};
use crate::Int;

impl FloatOp {
    /// It ignores the operands that it lacks. For a text, this is the length.
    pub fn apply(self, format: Format, [a, b, c]: [&Int; 3]) -> Int {
        let [x, y, z] = [a, b, c].map(|rank| format.value(rank));
        let result = match self {
            FloatOp::Is => return (!x.is_nan() || *a == format.nan().into()).into(),
            FloatOp::IsNan => return x.is_nan().into(),
            FloatOp::Equal => return (x == y).into(),
            FloatOp::Less => return (x < y).into(),
            FloatOp::LessEqual => return (x <= y).into(),
            FloatOp::Greater => return (x > y).into(),
            FloatOp::GreaterEqual => return (x >= y).into(),
            FloatOp::Neg => -x,
            FloatOp::Abs => x.abs(),
            FloatOp::Add => x + y,
            FloatOp::Sub => x - y,
            FloatOp::Mul => x * y,
            FloatOp::Div => x / y,
            FloatOp::Rem => x % y,
            FloatOp::Sqrt => x.sqrt(),
            FloatOp::MulAdd => match format {
                Format::F32 => libm::fmaf(x as f32, y as f32, z as f32).into(),
                Format::F64 => libm::fma(x, y, z),
            },
            FloatOp::Round(Rounding::Floor) => x.floor(),
            FloatOp::Round(Rounding::Ceil) => x.ceil(),
            FloatOp::Round(Rounding::Trunc) => x.trunc(),
            FloatOp::Round(Rounding::TiesAway) => x.round(),
            FloatOp::Round(Rounding::TiesEven) => x.round_ties_even(),
            FloatOp::Decimal => return decimal(format, a, b),
            FloatOp::FromInt => match (i64::try_from(a), format) {
                (Ok(small), Format::F32) => (small as f32).into(),
                (Ok(small), Format::F64) => small as f64,
                (Err(_), _) => return decimal(format, a, &Int::ZERO),
            },
            FloatOp::Convert => format.other().value(a),
            FloatOp::ToInt(width) => {
                let whole = if x < 0.0 {
                    Int::from(x as i128)
                } else {
                    Int::from(x as u128)
                };
                return whole.clamp(width.least(), width.greatest());
            }
            FloatOp::Text(notation) => return notation.text(format, a, b).len().into(),
            FloatOp::Inexact(function) => function.apply(format, x, y, b),
            FloatOp::Support(_) => unreachable!("it runs as it is defined"),
        };
        format.rank(result)
    }
}

fn decimal(format: Format, digits: &Int, exponent: &Int) -> Int {
    let rank = format.parse(&format!("{digits}e{exponent}"));
    rank.expect("two integers around an `e` are a float")
}

impl Notation {
    pub fn text(self, format: Format, rank: &Int, precision: &Int) -> String {
        let value = format.value(rank);
        let Ok(places) = usize::try_from(precision.min(&MAX_PRECISION.into())) else {
            return match (self, format) {
                (Notation::Plain, Format::F32) => format!("{}", value as f32),
                (Notation::Plain, Format::F64) => format!("{value}"),
                (Notation::Scientific, Format::F32) => format!("{:e}", value as f32),
                (Notation::Scientific, Format::F64) => format!("{value:e}"),
            };
        };
        if self == Notation::Plain {
            return format!("{value:.places$}");
        }
        // std cannot write the very greatest precision in this notation. Digits that far out are all 0.
        let written = places.min(MAX_PRECISION - 1);
        let text = format!("{value:.written$e}");
        text.replace('e', if written < places { "0e" } else { "e" })
    }
}

impl Inexact {
    /// `y` is the second operand as a float, and `n` as an integer.
    fn apply(self, format: Format, x: f64, y: f64, n: &Int) -> f64 {
        use std::f64::consts::PI;
        let rounded = |value: f64| format.value(&format.rank(value));
        match self {
            Inexact::Powi => {
                let exponent = i32::try_from(n).unwrap_or(i32::MAX);
                let (mut power, mut square) = (1.0, x);
                for place in 0..32 {
                    if exponent.unsigned_abs() >> place & 1 == 1 {
                        power = rounded(power * square);
                    }
                    square = rounded(square * square);
                }
                if exponent < 0 { 1.0 / power } else { power }
            }
            Inexact::Powf => libm::pow(x, y),
            Inexact::Exp => libm::exp(x),
            Inexact::Exp2 => libm::exp2(x),
            Inexact::ExpM1 => libm::expm1(x),
            Inexact::Ln => libm::log(x),
            Inexact::Ln1p => libm::log1p(x),
            Inexact::Log => rounded(libm::log(x)) / rounded(libm::log(y)),
            Inexact::Log2 => libm::log2(x),
            Inexact::Log10 => libm::log10(x),
            Inexact::Cbrt => libm::cbrt(x),
            Inexact::Hypot => libm::hypot(x, y),
            Inexact::Sin => libm::sin(x),
            Inexact::Cos => libm::cos(x),
            Inexact::Tan => libm::tan(x),
            Inexact::Asin => libm::asin(x),
            Inexact::Acos => libm::acos(x),
            Inexact::Atan => libm::atan(x),
            Inexact::Atan2 => libm::atan2(x, y),
            Inexact::Sinh => libm::sinh(x),
            Inexact::Cosh => libm::cosh(x),
            Inexact::Tanh => libm::tanh(x),
            Inexact::Asinh => libm::asinh(x),
            // `libm` gives a number for some arguments below the domain.
            Inexact::Acosh if x < 1.0 => f64::NAN,
            Inexact::Acosh => libm::acosh(x),
            Inexact::Atanh => libm::atanh(x),
            Inexact::ToDegrees => x * rounded(180.0 / PI),
            Inexact::ToRadians => x * rounded(PI / 180.0),
        }
    }
}
