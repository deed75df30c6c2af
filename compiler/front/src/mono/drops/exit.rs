//! Gives a function with several `return`s one exit, so that the drops of its outermost block are written once.
//!
//! ```text
//! { let a = f(); if p { return 1 } let b = g(); if q { return 2 } 3 }
//! { let value = 'exit: { a = f(); if p { break 'exit 1 } b = g(); if q { break 'exit 2 } 3 }; drop b; drop a; value }
//! ```
//!
//! A slot that was not reached has no value, so its drop does nothing.

use super::Dropper;
use crate::tree::{Expr, ExprKind, Label};

impl Dropper<'_, '_> {
    /// Turns each `return` into a `break` from the body's block.
    pub(super) fn label_exit(&mut self, mut body: &mut Expr) {
        while matches!(body.kind, ExprKind::Scope(..)) {
            let ExprKind::Scope(_, inner) = &mut body.kind else {
                return;
            };
            body = inner;
        }
        let mut types = Vec::new();
        each_return(body, &mut |jump| {
            jump.children(|value| types.push(value.ty.clone()))
        });
        types.retain(|ty| !ty.is_never());
        if types.len() < 2 || !matches!(body.kind, ExprKind::Block(..)) || body.ty != types[0] {
            return;
        }
        // Inference counts its labels up from 0.
        let label = Label(usize::MAX - body.span.start as usize);
        each_return(body, &mut |jump| {
            if let ExprKind::Return(value) = &mut jump.kind {
                jump.kind = ExprKind::Break(label, Box::new(value.take()));
            }
        });
        body.enclose(|block| ExprKind::Labelled(label, block));
        self.frame.exit = Some(label);
    }

    /// The block's scope ends after the label, and not before it.
    pub(super) fn exit_block(&mut self, labelled: &mut Expr) {
        let ((), drops) = self.scope(|this| {
            if let ExprKind::Labelled(label, block) = &mut labelled.kind
                && let ExprKind::Block(statements, tail) = &mut block.kind
            {
                this.frame.depths.insert(*label, this.frame.scopes.len());
                this.block(statements, tail);
            }
        });
        self.follow(labelled, drops);
    }
}

fn each_return(expr: &mut Expr, visit: &mut impl FnMut(&mut Expr)) {
    if matches!(expr.kind, ExprKind::Closure(_)) {
        return;
    }
    expr.children_mut(|child| each_return(child, visit));
    if matches!(expr.kind, ExprKind::Return(_)) {
        visit(expr);
    }
}
