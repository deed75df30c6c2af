//! Marks each place whose value is moved out, as opposed to copied.

use super::Context;
use super::uses::{Access, each_place};
use crate::tree::{Expr, ExprKind};

pub(super) fn mark(context: &mut Context, body: &mut Expr) {
    each_place(body, Access::Take, &mut |place, access| {
        // A temporary that stands as a value is a statement's, which nothing takes.
        let is_taken =
            matches!(access, Access::Take) && !matches!(place.kind, ExprKind::Temporary(..));
        if is_taken && context.solver.is_moved(&place.ty) {
            place.enclose(ExprKind::Move);
        }
    });
}
