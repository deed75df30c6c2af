//! A traced variable's value, as a debugger would show it.

use bils::Value;
use mapping::{Shape, StdKind};

use super::layout::{unpack, variant};
use super::text::{Length, show_with};

pub fn show_variable(shape: &Shape, value: &Value) -> String {
    show_with(shape, value, Length::Full, &mut keyed)
}

/// What an `Option` holds.
pub fn show_contents(shape: &Shape, value: &Value) -> Option<String> {
    let Shape::Data(option) = shape else {
        return None;
    };
    let (variant, values) = variant(option, value)?;
    Some(show_variable(&variant.fields.first()?.1, values.first()?))
}

/// What a reference leads to, or else the shape itself.
pub fn target(shape: &Shape) -> &Shape {
    match shape {
        Shape::Ref(inner) | Shape::Mut(inner) => inner,
        _ => shape,
    }
}

/// A map as `{1: 'a'}`, and a set as `{1}`.
fn keyed(shape: &Shape, value: &Value) -> Option<String> {
    let Shape::Std {
        kind: StdKind::Map { .. } | StdKind::Set { .. },
        arguments,
        ..
    } = shape
    else {
        return None;
    };
    let Value::List(entries) = unpack(value, 2).first()? else {
        return None;
    };
    let mut texts = Vec::new();
    for entry in entries {
        let parts = arguments.iter().zip(unpack(entry, 2));
        let parts: Vec<_> = parts
            .map(|(shape, value)| show_variable(shape, value))
            .collect();
        texts.push(parts.join(": "));
    }
    Some(format!("{{{}}}", texts.join(", ")))
}
