//! Operators and casts on scalars, in each of the modes.

use bils::helper::{FloatOp, Helper, SizedOp};
use bils::{BinaryOp as Bils, Expr};
use front::tree::{self, BinaryOp, UnaryOp};
use front::ty::{Head, Ty};

use super::Lowering;
use crate::context::{format, note, width};
use crate::{Ints, term};

impl Lowering<'_, '_> {
    pub(super) fn unary(&mut self, op: UnaryOp, ty: &Ty, operand: Expr) -> Expr {
        if let Some(float) = ty.as_float() {
            return self.on_floats(FloatOp::Neg, format(float), vec![operand]);
        }
        let Some(width) = ty.as_int().map(width) else {
            return term::not(operand);
        };
        match (op, self.context.ints) {
            (UnaryOp::Not, _) => self.context.sized(SizedOp::Not, width, vec![operand]),
            (UnaryOp::Neg, Ints::Checked) => self.context.sized(SizedOp::Neg, width, vec![operand]),
            (UnaryOp::Neg, Ints::Wrapping) => {
                self.context
                    .sized(SizedOp::WrappingSub, width, vec![term::int(0), operand])
            }
            (UnaryOp::Neg, Ints::Unbounded) => term::unary(bils::UnaryOp::Negate, operand),
        }
    }

    /// `ty` is that of the left operand.
    pub(super) fn binary(&mut self, op: BinaryOp, ty: &Ty, operands: Vec<Expr>) -> Expr {
        if let Some(float) = ty.as_float() {
            return self.float_binary(op, float, operands);
        }
        let bare = |op, operands: Vec<Expr>| {
            let [left, right] = operands.try_into().expect("an operator has two operands");
            term::binary(op, left, right)
        };
        let is_bool = *ty.head() == Head::Bool;
        let comparison = match op {
            BinaryOp::Eq => Some(Bils::Equal),
            BinaryOp::Ne => Some(Bils::NotEqual),
            BinaryOp::Lt => Some(Bils::Less),
            BinaryOp::Le => Some(Bils::LessEqual),
            BinaryOp::Gt => Some(Bils::Greater),
            BinaryOp::Ge => Some(Bils::GreaterEqual),
            _ => None,
        };
        let width = match (comparison, ty.as_int()) {
            (Some(op @ (Bils::Equal | Bils::NotEqual)), _) => return bare(op, operands),
            (Some(op), _) if is_bool => return bare(op, operands.into_iter().map(bit).collect()),
            (Some(op), _) => return bare(op, operands),
            (None, Some(int)) => width(int),
            (None, None) if op == BinaryOp::BitAnd => return bare(Bils::And, operands),
            (None, None) if op == BinaryOp::BitOr => return bare(Bils::Or, operands),
            (None, None) => return bare(Bils::NotEqual, operands),
        };
        let sized = match (op, self.context.ints) {
            (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul, Ints::Unbounded) => {
                // Hobbit wraps the integers that it knows, and only a product of them grows that fast.
                if op == BinaryOp::Mul || width.bits > 32 {
                    note(
                        &mut self.context.findings.hobbit_limits,
                        "Hobbit wraps known integers at 63 bits, which unbounded arithmetic here may pass",
                    );
                }
                let op = match op {
                    BinaryOp::Add => Bils::Add,
                    BinaryOp::Sub => Bils::Subtract,
                    _ => Bils::Multiply,
                };
                return bare(op, operands);
            }
            (BinaryOp::Div, Ints::Unbounded) => {
                return self.context.call(Helper::Quotient, operands);
            }
            (BinaryOp::Rem, Ints::Unbounded) => {
                return self.context.call(Helper::Remainder, operands);
            }
            (BinaryOp::Add, Ints::Wrapping) => SizedOp::WrappingAdd,
            (BinaryOp::Sub, Ints::Wrapping) => SizedOp::WrappingSub,
            (BinaryOp::Mul, Ints::Wrapping) => SizedOp::WrappingMul,
            (BinaryOp::Shl, Ints::Wrapping) => SizedOp::WrappingShl,
            (BinaryOp::Shr, Ints::Wrapping) => SizedOp::WrappingShr,
            (BinaryOp::Add, _) => SizedOp::Add,
            (BinaryOp::Sub, _) => SizedOp::Sub,
            (BinaryOp::Mul, _) => SizedOp::Mul,
            (BinaryOp::Div, _) => SizedOp::Div,
            (BinaryOp::Rem, _) => SizedOp::Rem,
            (BinaryOp::Shl, _) => SizedOp::Shl,
            (BinaryOp::Shr, _) => SizedOp::Shr,
            (BinaryOp::BitAnd, _) => SizedOp::And,
            (BinaryOp::BitOr, _) => SizedOp::Or,
            (BinaryOp::BitXor, _) => SizedOp::Xor,
            _ => unreachable!("{op:?} has no integer result"),
        };
        self.context.sized(sized, width, operands)
    }

    pub(super) fn cast(&mut self, operand: &tree::Expr, to: &Ty) -> Expr {
        let value = self.value(operand);
        if operand.ty.as_float().is_some() || to.as_float().is_some() {
            return self.float_cast(value, &operand.ty, to);
        }
        let Some(target) = to.as_int() else {
            return value;
        };
        let (value, (least, greatest)) = match operand.ty.scalar_range() {
            _ if *operand.ty.head() == Head::Bool => return bit(value),
            Some(range) => (value, range),
            None => self.discriminant(value, &operand.ty),
        };
        match term::as_int(&value) {
            Some(known) => self.context.literal(&target.wrap(known)),
            None if target.contains(&least) && target.contains(&greatest) => value,
            None => self
                .context
                .sized(SizedOp::Wrap, width(target), vec![value]),
        }
    }
}

fn bit(truth: Expr) -> Expr {
    term::choose(truth, term::int(1), term::int(0))
}
