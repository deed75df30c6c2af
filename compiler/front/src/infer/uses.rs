//! Says how an expression uses each place that it mentions.

use crate::tree::{BindBy, Expr, ExprKind, LocalId, Pattern, PatternKind, Statement};
use crate::ty::Head;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    /// Moved, or copied if its type allows.
    Take,
    /// A pattern takes some of its parts.
    TakeParts,
    Assign,
    BorrowMut,
}

impl Access {
    pub fn changes(self) -> bool {
        matches!(self, Access::Assign | Access::BorrowMut)
    }
}

/// Where a place starts, and what lies between.
#[derive(Default)]
pub(crate) struct Route {
    pub local: Option<LocalId>,
    /// Whether the place is outside the variable's own storage.
    pub behind_reference: bool,
    pub behind_shared: bool,
}

pub(crate) fn route(place: &Expr) -> Route {
    match &place.kind {
        ExprKind::Local(id) => Route {
            local: Some(*id),
            ..Route::default()
        },
        ExprKind::Deref(base) if let Head::Ref(mutable) = base.ty.head() => {
            let outer = route(base);
            Route {
                behind_reference: true,
                behind_shared: outer.behind_shared || !mutable,
                ..outer
            }
        }
        ExprKind::Field(base, _) | ExprKind::Index(base, _) | ExprKind::Deref(base) => route(base),
        _ => Route::default(),
    }
}

pub(crate) fn each_use<'e>(expr: &'e Expr, visit: &mut impl FnMut(&'e Expr, Access)) {
    match &expr.kind {
        _ if expr.is_place() => place(expr, Access::Take, visit),
        ExprKind::Borrow(mutable, target) => place(
            target,
            if *mutable {
                Access::BorrowMut
            } else {
                Access::Read
            },
            visit,
        ),
        ExprKind::Assign(target, value)
        | ExprKind::AssignOp {
            place: target,
            value,
            ..
        } => {
            each_use(value, visit);
            place(target, Access::Assign, visit);
        }
        ExprKind::Binary(op, left, right) if op.is_comparison() => [left, right]
            .into_iter()
            .for_each(|side| place(side, Access::Read, visit)),
        ExprKind::CallValue(callee, arguments) => {
            place(callee, Access::Read, visit);
            arguments
                .iter()
                .for_each(|argument| each_use(argument, visit));
        }
        ExprKind::Construct {
            fields,
            base: Some(base),
            ..
        } => {
            fields.iter().for_each(|(_, field)| each_use(field, visit));
            place(base, Access::TakeParts, visit);
        }
        ExprKind::Let(pattern, value) => matched(value, [&**pattern], visit),
        ExprKind::Match(value, arms) => {
            matched(value, arms.iter().map(|arm| &arm.pattern), visit);
            arms.iter()
                .flat_map(|arm| arm.guard.iter().chain([&arm.body]))
                .for_each(|part| each_use(part, visit));
        }
        ExprKind::Block(statements, tail) => {
            for statement in statements {
                match statement {
                    Statement::Expr(expr) => each_use(expr, visit),
                    Statement::Let {
                        pattern,
                        value,
                        otherwise,
                        ..
                    } => {
                        value
                            .iter()
                            .for_each(|value| matched(value, [pattern], visit));
                        otherwise
                            .iter()
                            .for_each(|otherwise| each_use(otherwise, visit));
                    }
                }
            }
            each_use(tail, visit);
        }
        _ => expr.children(|child| each_use(child, visit)),
    }
}

fn place<'e>(expr: &'e Expr, access: Access, visit: &mut impl FnMut(&'e Expr, Access)) {
    if expr.is_place() {
        visit(expr, access);
    }
    operands(expr, visit);
}

/// The expressions that a place is computed from.
fn operands<'e>(expr: &'e Expr, visit: &mut impl FnMut(&'e Expr, Access)) {
    match &expr.kind {
        ExprKind::Local(_) => {}
        ExprKind::Field(base, _) | ExprKind::Deref(base) => operands(base, visit),
        ExprKind::Index(base, index) => {
            operands(base, visit);
            each_use(index, visit);
        }
        _ => each_use(expr, visit),
    }
}

fn matched<'e>(
    value: &'e Expr,
    patterns: impl IntoIterator<Item = &'e Pattern>,
    visit: &mut impl FnMut(&'e Expr, Access),
) {
    let (mut borrows, mut access) = (false, Access::Read);
    for pattern in patterns {
        borrows |= pattern.binds_in_place(BindBy::Mut);
        if matches!(pattern.kind, PatternKind::Bind(_, BindBy::Value, _)) {
            access = Access::Take;
        } else if access == Access::Read && pattern.binds_in_place(BindBy::Value) {
            access = Access::TakeParts;
        }
    }
    if borrows && value.is_place() {
        visit(value, Access::BorrowMut);
    }
    place(value, access, visit);
}
