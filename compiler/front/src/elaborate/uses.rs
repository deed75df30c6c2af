//! Says how an expression uses each of its operands: as a value, or as a place and to what end.

use crate::tree::{BindBy, Expr, ExprKind, LocalId, Pattern, Statement};
use crate::ty::Head;

#[derive(Clone, Copy)]
pub(crate) enum Access<'p> {
    /// As a value. A place is moved from, or copied if its type allows.
    Take,
    Read,
    Assign,
    BorrowMut,
    /// Called where it is.
    Call,
    /// The base of a struct expression, from which the other fields are taken.
    TakeFields,
    Match(&'p [&'p Pattern]),
}

impl Access<'_> {
    /// Whether the place itself may change, apart from what it refers to.
    pub fn changes(self) -> bool {
        match self {
            Access::Assign | Access::BorrowMut => true,
            Access::Match(patterns) => patterns.iter().any(|it| it.binds_in_place(BindBy::Mut)),
            _ => false,
        }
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

/// Visits the direct operands of an expression that is no place. `own` is how the expression is used itself.
pub(super) fn each_operand(
    expr: &mut Expr,
    own: Access,
    visit: &mut impl FnMut(&mut Expr, Access),
) {
    match &mut expr.kind {
        ExprKind::Held(_, inner) => visit(inner, own),
        ExprKind::Borrow(true, place) => visit(place, Access::BorrowMut),
        ExprKind::Borrow(false, place) => visit(place, Access::Read),
        ExprKind::Assign(place, value) | ExprKind::AssignOp(_, place, value) => {
            visit(value, Access::Take);
            visit(place, Access::Assign);
        }
        ExprKind::Binary(op, left, right) if op.is_comparison() => {
            visit(left, Access::Read);
            visit(right, Access::Read);
        }
        ExprKind::CallValue(callee, arguments) => {
            visit(callee, Access::Call);
            arguments.iter_mut().for_each(|it| visit(it, Access::Take));
        }
        ExprKind::Construct {
            fields,
            base: Some(base),
            ..
        } => {
            fields
                .iter_mut()
                .for_each(|(_, it)| visit(it, Access::Take));
            visit(base, Access::TakeFields);
        }
        ExprKind::Let(pattern, value) => visit(value, Access::Match(&[pattern])),
        ExprKind::Match(value, arms) => {
            let patterns: Vec<&Pattern> = arms.iter().map(|arm| &arm.pattern).collect();
            visit(value, Access::Match(&patterns));
            for arm in arms {
                arm.guard.iter_mut().for_each(|it| visit(it, Access::Take));
                visit(&mut arm.body, Access::Take);
            }
        }
        ExprKind::Block(statements, tail) => {
            for statement in statements {
                match statement {
                    Statement::Expr(expr) => visit(expr, Access::Take),
                    Statement::Let { value: None, .. } => {}
                    Statement::Let {
                        pattern,
                        value: Some(value),
                        otherwise,
                        ..
                    } => {
                        match pattern.variable() {
                            Some(_) => visit(value, Access::Take),
                            None => visit(value, Access::Match(&[pattern])),
                        }
                        otherwise.iter_mut().for_each(|it| visit(it, Access::Take));
                    }
                }
            }
            visit(tail, Access::Take);
        }
        _ => expr.children_mut(|child| visit(child, Access::Take)),
    }
}

/// Visits the values that a place is computed from: its indexes, and its start unless that is a variable.
pub(super) fn each_input(place: &mut Expr, visit: &mut impl FnMut(&mut Expr)) {
    match &mut place.kind {
        ExprKind::Local(_) => {}
        ExprKind::Field(base, _) | ExprKind::Deref(base) => each_input(base, visit),
        ExprKind::Index(base, index) => {
            each_input(base, visit);
            visit(index);
        }
        ExprKind::Temporary(_, value) => visit(value),
        _ => visit(place),
    }
}

/// Visits every whole place in an expression, with how it is used.
pub(super) fn each_place(
    expr: &mut Expr,
    access: Access,
    visit: &mut impl FnMut(&mut Expr, Access),
) {
    if expr.is_place() {
        each_input(expr, &mut |input| each_place(input, Access::Take, visit));
        visit(expr, access);
    } else {
        each_operand(expr, access, &mut |operand, access| {
            each_place(operand, access, visit)
        });
    }
}
