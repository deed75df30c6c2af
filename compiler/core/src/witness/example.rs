//! An argument that shows a user the form of one.

use bils::Value;
use mapping::{DataShape, Parameter, Shape, StdKind};

use super::layout::{construct, pack};
use super::text::{Length, show_with};

/// Nothing unless an argument can be typed for it.
pub fn typable(parameter: &Parameter) -> Option<api::Parameter> {
    let shape = &parameter.shape;
    if matches!(innermost(shape), Shape::Function(_)) {
        return None;
    }
    let example = sample(shape, 1, true)
        .map(|value| show_with(shape, &value, Length::Brief, &mut |_, _| None));
    Some(api::Parameter {
        name: parameter.name.clone(),
        example: example.unwrap_or_default(),
    })
}

fn innermost(shape: &Shape) -> &Shape {
    match shape {
        Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. } => innermost(inner),
        _ => shape,
    }
}

/// A small value whose scalars are all `number`, or like it. Only the outermost list has two items.
fn sample(shape: &Shape, number: u8, is_outermost: bool) -> Option<Value> {
    let part = |shape| sample(shape, number, is_outermost);
    Some(match shape {
        Shape::Int(_) => Value::Int(number.into()),
        Shape::Float(format) => Value::Int(format.rank(f64::from(number) + 0.5)),
        Shape::Bool => Value::Bool(number > 1),
        Shape::Char => Value::Int((b'`' + number).into()),
        Shape::Str => Value::List(vec![Value::Int((b'`' + number).into())]),
        Shape::Tuple(parts) => pack(parts.iter().map(part).collect::<Option<_>>()?),
        Shape::Array(item, length) => pack(vec![part(item)?; *length]),
        Shape::Slice(item) => {
            let numbers = number..=number + u8::from(is_outermost);
            Value::List(Vec::from_iter(
                numbers.filter_map(|number| sample(item, number, false)),
            ))
        }
        Shape::Std {
            kind: StdKind::RefCell { .. },
            arguments,
            ..
        } => pack(vec![part(&arguments[0])?, Value::Int(0.into())]),
        Shape::Std {
            kind: StdKind::Path,
            ..
        } => sample(&Shape::Str, number, false)?,
        Shape::Std {
            kind: StdKind::FormatFlags,
            ..
        } => return None,
        Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. } => part(inner)?,
        Shape::Data(data) => fullest_variant(data, number, is_outermost)?,
        Shape::Nodes(data) => Value::List(vec![fullest_variant(data, number, is_outermost)?]),
        Shape::Never
        | Shape::Place(_)
        | Shape::Child
        | Shape::Link(_)
        | Shape::Function(_)
        | Shape::Opaque(_) => {
            return None;
        }
    })
}

/// The first of those that have a sample, and the most fields.
fn fullest_variant(data: &DataShape, number: u8, is_outermost: bool) -> Option<Value> {
    let variants = data
        .variants
        .iter()
        .enumerate()
        .filter_map(|(index, variant)| {
            let fields = variant
                .fields
                .iter()
                .map(|(_, shape)| sample(shape, number, is_outermost));
            Some((index, fields.collect::<Option<Vec<_>>>()?))
        });
    let (index, fields) = variants.rev().max_by_key(|(_, fields)| fields.len())?;
    Some(construct(data, index, fields))
}
