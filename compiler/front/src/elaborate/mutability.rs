//! Finds the variables that change, and reports the changes that are not allowed.

use super::Context;
use super::uses::{Access, each_place, route};
use crate::Diagnostic;
use crate::borrowck::assigned_twice;
use crate::tree::{Expr, ExprKind};

pub(super) fn check(context: &mut Context, body: &mut Expr) {
    each_place(body, Access::Take, &mut |place, access| {
        if !access.changes() {
            return;
        }
        let route = route(place);
        if let (Some(id), false) = (route.local, route.behind_reference) {
            context.locals[id.0].changes = true;
        }
        if !context.in_library {
            context
                .items
                .errors
                .borrow_mut()
                .extend(fault(context, place, access));
        }
    });
}

fn fault(context: &Context, place: &Expr, access: Access) -> Option<Diagnostic> {
    let (route, (action, code)) = (route(place), wording(access));
    if route.behind_shared {
        let message = format!("cannot {action} a value that is behind a `&` reference");
        return Some(Diagnostic::new(place.span, message).code(code));
    }
    let local = &context.locals[route.local?.0];
    let is_whole = matches!((&place.kind, access), (ExprKind::Local(_), Access::Assign));
    // `borrowck` counts the assignments to a variable that is declared without a value.
    if route.behind_reference || local.assignable || local.is_deferred && is_whole {
        return None;
    }
    let name = &local.name;
    if is_whole {
        return Some(assigned_twice(name, place.span));
    }
    let message = format!("cannot {action} `{name}`, as it is not declared as mutable");
    Some(
        Diagnostic::new(place.span, message)
            .code(code)
            .help(format!("declare it as `mut {name}`")),
    )
}

/// What the user tried to do, and rustc's code for where that is not allowed.
pub(super) fn wording(access: Access) -> (&'static str, &'static str) {
    match access {
        Access::Assign => ("assign to", "E0594"),
        _ => ("mutably borrow", "E0596"),
    }
}
