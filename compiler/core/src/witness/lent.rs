//! How a driver reaches a closure that the side lends to a callback.
//!
//! A callback captures nothing, so it adds each closure that it is lent to a static list.

use api::Side;
use bils::Value;
use mapping::{FunctionShape, Shape};

use super::story::{Event, Story};
use super::types::type_text;

/// The `dyn` type behind it, if it is a reference to a function.
fn object(shape: &Shape, side: Side) -> Option<String> {
    let (Shape::Ref(inner) | Shape::Mut(inner)) = shape else {
        return None;
    };
    let Shape::Function(function) = &**inner else {
        return None;
    };
    let pointer = type_text(inner, side);
    Some(pointer.replacen("fn", &format!("dyn {:?}", function.kind), 1))
}

/// The type of a callback's parameter.
pub(super) fn parameter_type(shape: &Shape, side: Side) -> String {
    match (shape, object(shape, side)) {
        (Shape::Mut(_), Some(object)) => format!("&mut {object}"),
        (_, Some(object)) => format!("&{object}"),
        _ => type_text(shape, side),
    }
}

fn list(callback: usize, position: usize) -> String {
    format!("LENT_{callback}_{position}")
}

/// The declarations of a callback's lists, and the statements with which it adds to them.
pub(super) fn lists(
    callback: usize,
    function: &FunctionShape,
    side: Side,
) -> (Vec<String>, String) {
    let (mut declarations, mut statements) = (Vec::new(), String::new());
    for (position, shape) in function.parameters.iter().enumerate() {
        if let Some(object) = object(shape, side) {
            let list = list(callback, position);
            declarations.push(format!(
                "static mut {list}: Vec<*mut {object}> = Vec::new();"
            ));
            statements +=
                &format!("(*&raw mut {list}).push(std::mem::transmute(arg{position}));\n    ");
        }
    }
    (declarations, statements)
}

/// The expression for the side's function with this number, if it is lent.
pub(super) fn closure(story: &Story, number: usize) -> Option<String> {
    let mut callbacks = Vec::new();
    for round in &story.rounds {
        let Some(Event::Calls(call)) = &round.reply else {
            continue;
        };
        let callback = call.callee.number;
        if let Some(position) = call
            .arguments
            .iter()
            .position(|it| *it == Value::Function(number))
        {
            let earlier = callbacks.iter().filter(|it| **it == callback).count();
            return Some(format!(
                "(*{{ (&*&raw const {})[{earlier}] }})",
                list(callback, position)
            ));
        }
        callbacks.push(callback);
    }
    None
}
