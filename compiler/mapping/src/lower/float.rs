//! Floats. Each is its rank among all floats, and each operation is a helper.

use bils::Expr;
use bils::helper::{FloatOp, Format, Helper, Inexact, Notation, Rounding};
use front::tree::{BinaryOp, FloatFunction, FloatRange};
use front::ty::{FloatTy, Head, Ty};

use super::Lowering;
use crate::context::{format, note, width};
use crate::term;

impl Lowering<'_, '_> {
    pub(crate) fn on_floats(&mut self, op: FloatOp, format: Format, operands: Vec<Expr>) -> Expr {
        self.rule_out_hobbit();
        self.context.call(Helper::Float(op, format), operands)
    }

    fn rule_out_hobbit(&mut self) {
        note(
            &mut self.context.findings.hobbit_limits,
            "floats need larger integers than Hobbit computes with",
        );
    }

    pub(super) fn float_literal(&mut self, value: f64, ty: FloatTy) -> Expr {
        let format = format(ty);
        let rank = format.rank(value);
        let text = format.literal(&rank);
        let literal = match format.decimal(&rank) {
            Some((digits, exponent)) if digits != 0 => self.on_floats(
                FloatOp::Decimal,
                format,
                vec![term::int(digits), term::int(exponent)],
            ),
            _ => {
                self.rule_out_hobbit();
                term::int(rank)
            }
        };
        term::commented(literal, Some(&text))
    }

    pub(super) fn float_binary(&mut self, op: BinaryOp, ty: FloatTy, operands: Vec<Expr>) -> Expr {
        let own = match op {
            BinaryOp::Add => FloatOp::Add,
            BinaryOp::Sub => FloatOp::Sub,
            BinaryOp::Mul => FloatOp::Mul,
            BinaryOp::Div => FloatOp::Div,
            BinaryOp::Rem => FloatOp::Rem,
            BinaryOp::Eq => FloatOp::Equal,
            BinaryOp::Ne => return term::not(self.float_binary(BinaryOp::Eq, ty, operands)),
            BinaryOp::Lt => FloatOp::Less,
            BinaryOp::Le => FloatOp::LessEqual,
            BinaryOp::Gt => FloatOp::Greater,
            BinaryOp::Ge => FloatOp::GreaterEqual,
            _ => unreachable!("floats have no {op:?}"),
        };
        self.on_floats(own, format(ty), operands)
    }

    /// At least one of the types is a float, and the other is a number.
    pub(super) fn float_cast(&mut self, value: Expr, from: &Ty, to: &Ty) -> Expr {
        let (op, ty) = match (from.head(), to.head()) {
            (Head::Float(float), Head::Int(int)) => (FloatOp::ToInt(width(*int)), *float),
            (Head::Int(_), Head::Float(float)) => (FloatOp::FromInt, *float),
            (Head::Float(old), Head::Float(new)) if old != new => (FloatOp::Convert, *new),
            _ => return value,
        };
        self.on_floats(op, format(ty), vec![value])
    }

    /// Whether a value that can be repeated lies between the ends of a pattern.
    pub(super) fn float_test(&mut self, value: Expr, range: &FloatRange, ty: FloatTy) -> Expr {
        let mut compare = |op, end| {
            let operands = vec![value.clone(), self.float_literal(end, ty)];
            self.float_binary(op, ty, operands)
        };
        if range.start == range.end {
            return compare(BinaryOp::Eq, range.start);
        }
        let below = if range.inclusive {
            BinaryOp::Le
        } else {
            BinaryOp::Lt
        };
        let (start, end) = (
            compare(BinaryOp::Ge, range.start),
            compare(below, range.end),
        );
        term::binary(bils::BinaryOp::And, start, end)
    }
}

pub(super) fn operation(function: FloatFunction) -> FloatOp {
    match function {
        FloatFunction::IsNan => FloatOp::IsNan,
        FloatFunction::Abs => FloatOp::Abs,
        FloatFunction::Sqrt => FloatOp::Sqrt,
        FloatFunction::Floor => FloatOp::Round(Rounding::Floor),
        FloatFunction::Ceil => FloatOp::Round(Rounding::Ceil),
        FloatFunction::Trunc => FloatOp::Round(Rounding::Trunc),
        FloatFunction::Round => FloatOp::Round(Rounding::TiesAway),
        FloatFunction::RoundTiesEven => FloatOp::Round(Rounding::TiesEven),
        FloatFunction::MulAdd => FloatOp::MulAdd,
        FloatFunction::Decimal => FloatOp::Decimal,
        FloatFunction::PlainText => FloatOp::Text(Notation::Plain),
        FloatFunction::ScientificText => FloatOp::Text(Notation::Scientific),
        FloatFunction::Powi => FloatOp::Inexact(Inexact::Powi),
        FloatFunction::Powf => FloatOp::Inexact(Inexact::Powf),
        FloatFunction::Log => FloatOp::Inexact(Inexact::Log),
        FloatFunction::Hypot => FloatOp::Inexact(Inexact::Hypot),
        FloatFunction::Atan2 => FloatOp::Inexact(Inexact::Atan2),
        FloatFunction::Exp => FloatOp::Inexact(Inexact::Exp),
        FloatFunction::Exp2 => FloatOp::Inexact(Inexact::Exp2),
        FloatFunction::ExpM1 => FloatOp::Inexact(Inexact::ExpM1),
        FloatFunction::Ln => FloatOp::Inexact(Inexact::Ln),
        FloatFunction::Ln1p => FloatOp::Inexact(Inexact::Ln1p),
        FloatFunction::Log2 => FloatOp::Inexact(Inexact::Log2),
        FloatFunction::Log10 => FloatOp::Inexact(Inexact::Log10),
        FloatFunction::Cbrt => FloatOp::Inexact(Inexact::Cbrt),
        FloatFunction::Sin => FloatOp::Inexact(Inexact::Sin),
        FloatFunction::Cos => FloatOp::Inexact(Inexact::Cos),
        FloatFunction::Tan => FloatOp::Inexact(Inexact::Tan),
        FloatFunction::Asin => FloatOp::Inexact(Inexact::Asin),
        FloatFunction::Acos => FloatOp::Inexact(Inexact::Acos),
        FloatFunction::Atan => FloatOp::Inexact(Inexact::Atan),
        FloatFunction::Sinh => FloatOp::Inexact(Inexact::Sinh),
        FloatFunction::Cosh => FloatOp::Inexact(Inexact::Cosh),
        FloatFunction::Tanh => FloatOp::Inexact(Inexact::Tanh),
        FloatFunction::Asinh => FloatOp::Inexact(Inexact::Asinh),
        FloatFunction::Acosh => FloatOp::Inexact(Inexact::Acosh),
        FloatFunction::Atanh => FloatOp::Inexact(Inexact::Atanh),
        FloatFunction::ToDegrees => FloatOp::Inexact(Inexact::ToDegrees),
        FloatFunction::ToRadians => FloatOp::Inexact(Inexact::ToRadians),
    }
}
