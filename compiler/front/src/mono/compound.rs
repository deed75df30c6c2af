//! Writes `add_assign(&mut place, value)` on numbers as `place += value`, which reads better.
//!
//! The call evaluates the place first, and the built-in operator the value. So this is exact only where neither
//! can change what the other does, or have an effect that the other's panic would cut off.

use crate::tree::{BinaryOp, Expr, ExprKind, Intrinsic, Local};
use crate::ty::Head;

/// Takes the arguments if it succeeds.
pub(super) fn built_in(op: BinaryOp, arguments: &mut [Expr], locals: &[Local]) -> Option<ExprKind> {
    let [
        Expr {
            kind: ExprKind::Borrow(_, place),
            ..
        },
        value,
    ] = arguments
    else {
        return None;
    };
    let commutes = is_fixed_value(value, locals)
        || is_fixed_place(place, locals)
        || only_reads(place) && only_reads(value);
    if !commutes {
        return None;
    }
    let mut value = value.take();
    if let Head::Ref(_) = value.ty.head() {
        let target = value.ty.inner().clone();
        value = value.deref(target);
    }
    Some(ExprKind::AssignOp(
        op,
        Box::new(place.take()),
        Box::new(value),
    ))
}

fn is_fixed_value(value: &Expr, locals: &[Local]) -> bool {
    match &value.kind {
        ExprKind::Int(_) | ExprKind::Float(_) | ExprKind::Bool(_) => true,
        ExprKind::Local(id) => !locals[id.0].changes,
        ExprKind::Field(whole, _) | ExprKind::Borrow(false, whole) => is_fixed_value(whole, locals),
        ExprKind::Deref(pointer) => {
            *pointer.ty.head() == Head::Ref(false) && is_fixed_value(pointer, locals)
        }
        _ => false,
    }
}

fn is_fixed_place(place: &Expr, locals: &[Local]) -> bool {
    match &place.kind {
        ExprKind::Local(_) => true,
        ExprKind::Field(whole, _) => is_fixed_place(whole, locals),
        ExprKind::Deref(pointer) => is_fixed_value(pointer, locals),
        _ => false,
    }
}

/// It may panic.
fn only_reads(expr: &Expr) -> bool {
    use ExprKind as E;
    !expr.any(&mut |part| match &part.kind {
        E::Int(_)
        | E::Float(_)
        | E::Bool(_)
        | E::Local(_)
        | E::Field(..)
        | E::Deref(_)
        | E::Index(..) => false,
        E::Borrow(..) | E::Unary(..) | E::Binary(..) | E::Cast(_) | E::Unsize(_) => false,
        E::Block(statements, _) => !statements.is_empty(),
        E::Intrinsic(intrinsic, ..) => *intrinsic != Intrinsic::SeqLen,
        _ => true,
    })
}
