//! Spells out the two cases in which rustc follows a place's references later than they are written.
//!
//! A place is not a value: `*p` reads `p` when the place is used. Code can run in between, in an index or a guard.
//!
//! ```text
//! (*p)[{ p = &b; 0 }]                      *{ let index = { p = &b; 0 }; &(*p)[index] }
//! match s.x { 0 if f(&mut s) => a, n => b }      match s.x { 0 if f(&mut s) => a, _ => match s.x { n => b } }
//! ```

use super::Context;
use super::uses::{Access, each_input, each_operand, route};
use crate::tree::{Arm, Expr, ExprKind, Pattern, PatternKind, Statement};
use crate::ty::Head;

pub(super) fn expose(context: &mut Context, body: &mut Expr) {
    context.expose(body, Access::Take);
}

impl Context<'_, '_> {
    fn expose(&mut self, expr: &mut Expr, access: Access) {
        if !expr.is_place() {
            each_operand(expr, access, &mut |operand, access| {
                self.expose(operand, access)
            });
            return self.split_match(expr);
        }
        each_input(expr, &mut |input| self.expose(input, Access::Take));
        if route(expr).local.is_some() && self.has_repointing_index(expr) {
            let (ty, mut statements) = (expr.ty.clone(), Vec::new());
            self.hoist_indexes(expr, &mut statements);
            let is_written = access.changes();
            *expr = Expr::block(statements, expr.take().borrow(is_written)).deref(ty);
        }
    }

    fn has_repointing_index(&self, place: &Expr) -> bool {
        match &place.kind {
            ExprKind::Index(base, index) if may_write(index) && self.may_be_repointed(base) => true,
            ExprKind::Field(base, _) | ExprKind::Deref(base) | ExprKind::Index(base, _) => {
                self.has_repointing_index(base)
            }
            _ => false,
        }
    }

    /// Leaves a place that can be evaluated again with no effect. Each index is checked before the next is computed.
    fn hoist_indexes(&mut self, place: &mut Expr, statements: &mut Vec<Statement>) {
        match &mut place.kind {
            ExprKind::Field(base, _) | ExprKind::Deref(base) => {
                self.hoist_indexes(base, statements)
            }
            ExprKind::Index(base, index) => {
                self.hoist_indexes(base, statements);
                let (statement, id) = self.keep("index", index.take());
                **index = self.read(id, index.span);
                statements.extend([statement, Statement::Expr(place.clone().borrow(false))]);
            }
            _ => {}
        }
    }

    fn split_match(&mut self, expr: &mut Expr) {
        let ExprKind::Match(scrutinee, arms) = &mut expr.kind else {
            return;
        };
        let writes = |arm: &Arm| arm.guard.as_ref().is_some_and(may_write);
        let Some(first) = arms.iter().position(writes) else {
            return;
        };
        let binds = |arm: &Arm| {
            arm.pattern
                .any(&mut |part| matches!(part.kind, PatternKind::Bind(..)))
        };
        if route(scrutinee).local.is_none() || !arms[first + 1..].iter().any(binds) {
            return;
        }
        let mut statements = Vec::new();
        self.hoist_indexes(scrutinee, &mut statements);
        let splits: Vec<usize> = (1..arms.len())
            .filter(|next| writes(&arms[next - 1]))
            .collect();
        for next in splits.into_iter().rev() {
            let rest = ExprKind::Match(scrutinee.clone(), arms.split_off(next));
            arms.push(Arm {
                pattern: Pattern::new(PatternKind::Any, scrutinee.ty.clone(), scrutinee.span),
                guard: None,
                body: Expr::new(rest, expr.ty.clone(), expr.span),
            });
        }
        *expr = Expr::block(statements, expr.take());
    }
}

/// Whether it may change a variable of this function. A callee can only through a `&mut` or a closure.
fn may_write(expr: &Expr) -> bool {
    expr.any(&mut |part| match &part.kind {
        ExprKind::Assign(..) | ExprKind::AssignOp(..) | ExprKind::CallValue(..) => true,
        ExprKind::Call(_, arguments) => arguments
            .iter()
            .any(|argument| !argument.ty.is_scalar() && *argument.ty.head() != Head::Ref(false)),
        _ => false,
    })
}
