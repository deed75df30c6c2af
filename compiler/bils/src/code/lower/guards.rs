//! A guard of several tests, as one guard for each.
//!
//! `if not (if a then b else false) then _bot_` stops as soon as `a` is false, and does not first
//! join the arms. The checker then learns what `a` says of the input even if `b` holds a loop.

use super::Lowering;
use crate::code::{Compute, Op};
use crate::{Expr, ExprKind, UnaryOp};

/// The two tests that must each have the value `passes`, if the condition is to have it.
fn halves(condition: &Expr, passes: bool) -> Option<[&Expr; 2]> {
    let ExprKind::If {
        condition: first,
        then,
        otherwise,
    } = &condition.kind
    else {
        return None;
    };
    let (second, shortcut) = if passes {
        (then, otherwise)
    } else {
        (otherwise, then)
    };
    (shortcut.kind == ExprKind::Bool(!passes)).then_some([first, second])
}

fn has_halves(condition: &Expr, passes: bool) -> bool {
    match &condition.kind {
        ExprKind::Unary(UnaryOp::Not, inner) => has_halves(inner, !passes),
        _ => halves(condition, passes).is_some(),
    }
}

impl Lowering {
    /// If this `if` is such a guard, emits its tests and gives the arm that goes on.
    pub(super) fn split_guard<'e>(
        &mut self,
        condition: &Expr,
        then: &'e Expr,
        otherwise: &'e Expr,
    ) -> Option<&'e Expr> {
        let (passes, stop, rest) = match (&then.kind, &otherwise.kind) {
            (ExprKind::Bot(_), _) => (false, then, otherwise),
            (_, ExprKind::Bot(_)) => (true, otherwise, then),
            _ => return None,
        };
        if !has_halves(condition, passes) {
            return None;
        }
        self.guard(condition, passes, stop);
        Some(rest)
    }

    fn guard(&mut self, condition: &Expr, passes: bool, stop: &Expr) {
        if let ExprKind::Unary(UnaryOp::Not, inner) = &condition.kind {
            return self.guard(inner, !passes, stop);
        }
        if let Some(tests) = halves(condition, passes) {
            for test in tests {
                self.guard(test, passes, stop);
            }
            return;
        }
        let mut fails = self.value(condition);
        if passes {
            fails = self.compute(Compute::Unary(UnaryOp::Not, fails));
        }
        let branch = self.emit(Op::Branch {
            condition: fails,
            otherwise: 0,
        });
        self.tail(stop);
        self.land(branch);
    }
}
