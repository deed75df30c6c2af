//! Makes a call that uses up its callee move that first, so that what a closure still owns is dropped after the call.
//!
//! ```text
//! f(x)        { let callee = f; callee(x) }
//! ```

use super::Context;
use crate::CallKind;
use crate::lang::LangType;
use crate::tree::{Expr, ExprKind};
use crate::ty::{Head, Ty};

/// Only a program in which some closure owns a value that needs a drop can tell.
pub(super) fn move_callees(context: &mut Context, body: &mut Expr) {
    if !context.items.owning_closures.is_empty() {
        visit(context, body, &mut Vec::new());
    }
}

/// `once` has the types of the closures so far that give up something that they have captured.
fn visit(context: &mut Context, expr: &mut Expr, once: &mut Vec<Ty>) {
    expr.children_mut(|child| visit(context, child, once));
    let callee = match &mut expr.kind {
        ExprKind::Closure(closure) => {
            if context.gives_up_a_capture(closure) {
                once.push(expr.ty.clone());
            }
            return;
        }
        ExprKind::CallValue(callee, _) => callee,
        _ => return,
    };
    let signature = context.solver.call_signature(&callee.ty, callee.span);
    let is_once =
        signature.is_some_and(|it| matches!(it.head(), Head::Function(CallKind::FnOnce, _)));
    if !is_once && !once.contains(&callee.ty) {
        return;
    }
    let is_owning = |pointer: &Expr| context.items.lang_of(&pointer.ty) == Some(LangType::Owning);
    let whole = match &mut callee.kind {
        ExprKind::Deref(pointer) if is_owning(pointer) => pointer,
        _ => callee,
    };
    let mut value = whole.take();
    if let ExprKind::Temporary(_, inner) = &mut value.kind {
        value = inner.take();
    }
    let span = value.span;
    let (statement, id) = context.keep("callee", value);
    context.locals[id.0].assignable = true;
    **whole = context.read(id, span);
    *expr = Expr::block(vec![statement], expr.take());
}
