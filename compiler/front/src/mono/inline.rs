//! Puts the body of a library function in place of its call, where it only hands its arguments on.
//! `v.len()` and `a.wrapping_add(b)` then read as one operation, not as a chain of definitions.

use syntax::ast::FunctionKind;

use super::Instantiator;
use super::queries::bare;
use crate::Span;
use crate::resolve::Owner;
use crate::tree::{BinaryOp, Body, Expr, ExprKind, Instance};
use crate::ty::{Head, Ty};

const MOST_NODES: usize = 10;

impl Instantiator<'_> {
    /// Takes the arguments if it succeeds.
    pub(super) fn inline(
        &mut self,
        instance: &Instance,
        arguments: &mut [Expr],
        span: Span,
    ) -> Option<Expr> {
        let function = &self.items[instance.function];
        // A trait's own body may stand in for a derived or a dispatched one.
        if !self.items.in_library(function.module)
            || matches!(function.parent, Some(Owner::Trait(_)))
        {
            return None;
        }
        if self.is_glue(instance)
            || self.stores(instance).is_some()
            || self.involves_custom_iterator(instance)
        {
            return None;
        }
        // The callee drops what it is given.
        if arguments
            .iter()
            .any(|argument| self.needs_drop(&argument.ty, span))
        {
            return None;
        }
        let checked = self.items.checked(instance.function)?;
        // A flag stays a constant, so that it is evaluated and the code that it rules out goes.
        if function.syntax.kind == FunctionKind::Const && *checked.body.result.head() == Head::Bool
        {
            return None;
        }
        let value = self.settled(&checked.body.value, &instance.arguments);
        if arguments.iter().any(|argument| argument.ty.is_never()) {
            return None;
        }
        let mut value = forwarded(&checked.body, value)?.clone();
        value.types_mut(&mut |ty: &mut Ty, _| {
            *ty = self.concrete(&ty.substitute(&instance.arguments), span)
        });
        // And it drops its temporaries, and is refused if it copies what it should move.
        if value.any(&mut |part| {
            matches!(part.kind, ExprKind::Temporary(..) | ExprKind::Move(_))
                && self.needs_drop(&part.ty, span)
        }) {
            return None;
        }
        substitute(&mut value, arguments, span);
        Some(value)
    }
}

/// The body's value, if it evaluates each parameter once, in order, with nothing observable in between.
fn forwarded<'e>(body: &Body, value: &'e Expr) -> Option<&'e Expr> {
    let value = bare(value);
    let count = body.parameters.len();
    let (mut nodes, mut next) = (0, 0);
    let is_unfit = value.any(&mut |expr| {
        if matches!(
            expr.kind,
            ExprKind::Scope(..) | ExprKind::Temporary(..) | ExprKind::Move(_)
        ) {
            return false;
        }
        nodes += 1;
        let is_root = nodes == 1;
        nodes > MOST_NODES
            || match &expr.kind {
                ExprKind::Local(id) => std::mem::replace(&mut next, id.0 + 1) != id.0,
                ExprKind::Int(_)
                | ExprKind::Float(_)
                | ExprKind::Bool(_)
                | ExprKind::Field(..)
                | ExprKind::Borrow(..) => false,
                ExprKind::Cast(_) | ExprKind::Unsize(_) | ExprKind::Construct { .. } => false,
                ExprKind::Deref(base) => count > 1 && *base.ty.head() != Head::Ref(false),
                ExprKind::Binary(BinaryOp::And | BinaryOp::Or, ..) => true,
                ExprKind::Call(..) | ExprKind::Binary(..) | ExprKind::Unary(..) => {
                    count > 1 && !is_root
                }
                _ => true,
            }
    });
    let are_plain = body.locals.len() == count
        && body.locals.iter().all(|local| !local.changes)
        && body
            .parameters
            .iter()
            .all(|pattern| pattern.variable().is_some());
    (!is_unfit && next == count && are_plain).then_some(value)
}

fn substitute(expr: &mut Expr, arguments: &mut [Expr], span: Span) {
    expr.unmark();
    expr.span = span;
    match expr.kind {
        ExprKind::Local(id) => *expr = arguments[id.0].take(),
        _ => expr.children_mut(|child| substitute(child, arguments, span)),
    }
}
