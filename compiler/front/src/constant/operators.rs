//! The operators and the intrinsics, on the values of constants.

use super::{Exit, Value};
use crate::tree::{BinaryOp, Intrinsic};
use crate::ty::{IntTy, Ty};
use crate::{Int, float};

pub(super) fn binary(op: BinaryOp, a: Value, b: Value, ty: &Ty) -> Result<Value, Exit> {
    match (a, b, ty.as_float()) {
        (Value::Int(a), Value::Int(b), _) => {
            Ok(Value::Int(operate(op, a, b, ty).ok_or(Exit::Panic)?))
        }
        (Value::Float(a), Value::Float(b), Some(own)) => match float::compare(op, a, b) {
            Some(holds) => Ok(Value::Int(holds.into())),
            None => Ok(Value::Float(own.operate(op, a, b).ok_or(Exit::Stuck)?)),
        },
        _ => Err(Exit::Stuck),
    }
}

/// Overflow in a constant is an error in every build.
fn operate(op: BinaryOp, a: Int, b: Int, ty: &Ty) -> Option<Int> {
    let distance = || {
        usize::try_from(&b)
            .ok()
            .filter(|distance| ty.as_int().is_some_and(|int| *distance < int.bits as usize))
    };
    let exact = match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div | BinaryOp::Rem if b.is_zero() => return None,
        BinaryOp::Div => a / b,
        BinaryOp::Rem => a % b,
        BinaryOp::BitAnd | BinaryOp::And => a & b,
        BinaryOp::BitOr | BinaryOp::Or => a | b,
        BinaryOp::BitXor => a ^ b,
        BinaryOp::Shl => ty.as_int()?.wrap(a << distance()?),
        BinaryOp::Shr => a >> distance()?,
        BinaryOp::Eq => (a == b).into(),
        BinaryOp::Ne => (a != b).into(),
        BinaryOp::Lt => (a < b).into(),
        BinaryOp::Le => (a <= b).into(),
        BinaryOp::Gt => (a > b).into(),
        BinaryOp::Ge => (a >= b).into(),
    };
    ty.as_int()
        .is_none_or(|int| int.contains(&exact))
        .then_some(exact)
}

pub(super) fn intrinsic(name: Intrinsic, types: &[Ty], arguments: Vec<Value>) -> Option<Int> {
    let int = types.first()?.as_int();
    let bits = |value: &Int| {
        u128::try_from(
            IntTy {
                signed: false,
                ..int?
            }
            .wrap(value.clone()),
        )
        .ok()
    };
    Some(match (name, &arguments[..]) {
        (Intrinsic::SeqLen, [Value::Parts(_, elements)]) => elements.len().into(),
        (Intrinsic::Retype, [Value::Int(a)]) => a.clone(),
        (Intrinsic::WrappingAdd, [Value::Int(a), Value::Int(b)]) => int?.wrap(a + b),
        (Intrinsic::WrappingSub, [Value::Int(a), Value::Int(b)]) => int?.wrap(a - b),
        (Intrinsic::WrappingMul, [Value::Int(a), Value::Int(b)]) => int?.wrap(a * b),
        (Intrinsic::AddFits, [Value::Int(a), Value::Int(b)]) => int?.contains(&(a + b)).into(),
        (Intrinsic::SubFits, [Value::Int(a), Value::Int(b)]) => int?.contains(&(a - b)).into(),
        (Intrinsic::MulFits, [Value::Int(a), Value::Int(b)]) => int?.contains(&(a * b)).into(),
        (Intrinsic::CountOnes, [Value::Int(a)]) => bits(a)?.count_ones().into(),
        (Intrinsic::LeadingZeros, [Value::Int(a)]) => {
            (bits(a)?.leading_zeros() + int?.bits - 128).into()
        }
        (Intrinsic::TrailingZeros, [Value::Int(a)]) => {
            bits(a)?.trailing_zeros().min(int?.bits).into()
        }
        _ => return None,
    })
}
