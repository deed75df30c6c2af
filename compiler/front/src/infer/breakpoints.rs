//! Finds the statements that the user wrote. What a macro of std or a `?` stands for has the span of the whole.

use crate::Span;
use crate::tree::{Breakpoint, Expr, ExprKind, Statement};

pub(super) fn of(body: &Expr) -> Vec<Breakpoint> {
    let mut found = Vec::new();
    if body.span.in_library() {
        return found;
    }
    body.any(&mut |expr| {
        match &expr.kind {
            ExprKind::Block(statements, last) if is_written(statements, last, expr.span) => {
                for statement in statements {
                    found.extend(match statement {
                        Statement::Let { span, .. } => Some(Breakpoint::Statement(*span)),
                        Statement::Expr(statement) => before(statement, expr),
                    });
                }
                found.extend(before(last, expr));
            }
            ExprKind::Match(_, arms) if arms.iter().all(|arm| arm.body.span != expr.span) => {
                found.extend(arms.iter().filter_map(|arm| before(&arm.body, expr)));
            }
            ExprKind::Closure(closure) => found.extend(before(&closure.body, expr)),
            ExprKind::For(each) => found.push(Breakpoint::Turn {
                whole: expr.span,
                body: each.body.span,
            }),
            _ => {}
        }
        false
    });
    found
}

/// Whether the block with this span is one that the user wrote. One with no last expression has a `()` there.
fn is_written(statements: &[Statement], last: &Expr, span: Span) -> bool {
    let is_inside = |statement: &Statement| match statement {
        Statement::Let { span: own, .. } | Statement::Expr(Expr { span: own, .. }) => *own != span,
    };
    let has_no_last = matches!(&last.kind, ExprKind::Tuple(parts) if parts.is_empty());
    statements.iter().all(is_inside) && (has_no_last || last.span != span)
}

/// A block and a `for` have breakpoints inside them instead.
fn before(part: &Expr, whole: &Expr) -> Option<Breakpoint> {
    let has_own = match &part.kind {
        ExprKind::Block(statements, last) => is_written(statements, last, part.span),
        ExprKind::For(_) => true,
        _ => false,
    };
    (!has_own && part.span != whole.span).then_some(Breakpoint::Statement(part.span))
}
