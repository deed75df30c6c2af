//! Leaves the digits of a number and the padding of a text to the caller, so that a proof about `Display` need not
//! follow their loops.

use bils::{Expr, ExprKind, Name, Pair, StepKind, Type};

use crate::term::{self, binder, var};
use crate::{Role, Translation};

/// Pure functions of the library's `fmt` from integers to a text, with their numbers of parameters. `digits` is
/// one function, whatever its type of integer.
const LOOPS: [(&str, usize); 2] = [("digits", 3), ("filling", 2)];

/// The pair with each of those that both sides have as a parameter. What is equivalent for any function is equivalent
/// for the library's, but a difference may be none. Nothing if they share none.
pub fn with_unknown_digits(translation: &Translation<Pair>) -> Option<Pair> {
    let mut sides = [
        translation.bils.left.clone(),
        translation.bils.right.clone(),
    ];
    let (mut ty, mut unknowns) = (translation.bils.ty.clone()?, Vec::new());
    for (function, arity) in LOOPS {
        let unknown = Name::from(format!("{function}__unknown"));
        let changed = sides
            .each_ref()
            .map(|side| abstracted(translation, side, function, &unknown));
        if let [Some(left), Some(right)] = changed {
            sides = [left, right];
            let own = Type::Function(
                Box::new(Type::Tuple(vec![Type::Int; arity])),
                Box::new(Type::List(Box::new(Type::Int))),
            );
            ty = Type::Function(Box::new(own), Box::new(ty));
            unknowns.push(unknown);
        }
    }
    let [left, right] = sides.map(|side| {
        unknowns
            .iter()
            .fold(side, |body, unknown| term::fun(binder(unknown), body))
    });
    (!unknowns.is_empty()).then_some(Pair {
        left,
        right,
        ty: Some(ty),
    })
}

fn abstracted(
    translation: &Translation<Pair>,
    side: &Expr,
    function: &str,
    unknown: &Name,
) -> Option<Expr> {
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
            && origin.is_some_and(|it| matches!(it.role, Role::Library(_)))
            && name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '_') == function
        {
            step.kind = StepKind::Let(binder(name), var(unknown));
            is_found = true;
        }
    }
    is_found.then_some(side)
}
