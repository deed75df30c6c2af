//! Leaves the digits of a number to the caller, so that a proof about `Display` need not follow their loop.

use bils::{Expr, ExprKind, Name, Pair, StepKind, Type};

use crate::term::{self, binder, var};
use crate::{Role, Translation};

/// `fmt::digits` in the library. It is one pure function of three integers, whatever their type.
const DIGITS: &str = "digits";

/// The pair with that function as a first parameter of both sides. What is equivalent for any function is equivalent
/// for the library's, but a difference may be none. Nothing unless both sides write digits.
pub fn with_unknown_digits(translation: &Translation<Pair>) -> Option<Pair> {
    let unknown = Name::from("digits__unknown");
    let pair = &translation.bils;
    let digits = Type::Function(
        Box::new(Type::Tuple(vec![Type::Int; 3])),
        Box::new(Type::List(Box::new(Type::Int))),
    );
    Some(Pair {
        left: abstracted(translation, &pair.left, &unknown)?,
        right: abstracted(translation, &pair.right, &unknown)?,
        ty: Some(Type::Function(Box::new(digits), Box::new(pair.ty.clone()?))),
    })
}

fn abstracted(translation: &Translation<Pair>, side: &Expr, unknown: &Name) -> Option<Expr> {
    let mut side = side.clone();
    let ExprKind::Fun(_, wrapper) = &mut side.kind else {
        return None;
    };
    let ExprKind::Block(steps, _) = &mut wrapper.body.kind else {
        return None;
    };
    let mut is_found = false;
    for step in steps {
        let origin = step
            .mark
            .origin
            .and_then(|it| translation.origins.get(it.0 as usize));
        if let StepKind::LetFun { name, .. } = &step.kind
            && origin.is_some_and(|it| matches!(it.role, Role::Support))
            && name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '_') == DIGITS
        {
            step.kind = StepKind::Let(binder(name), var(unknown));
            is_found = true;
        }
    }
    is_found.then(|| term::fun(binder(unknown), side))
}
