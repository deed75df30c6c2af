//! A shape as a Rust type, for a side's driver.

use api::Side;
use mapping::{Pool, Shape, StdKind};

use super::text::{tuple, type_path};

/// The type, with `_` for each part that has no name or that its constructor makes clear.
pub fn type_text(shape: &Shape, side: Side) -> String {
    let each = |shapes: &[Shape]| {
        shapes
            .iter()
            .map(|shape| type_text(shape, side))
            .collect::<Vec<_>>()
    };
    let applied = |path: &str, arguments: &[Shape]| match each(arguments).join(", ") {
        arguments if arguments.is_empty() => type_path(path, Some(side)),
        arguments => format!("{}<{arguments}>", type_path(path, Some(side))),
    };
    match shape {
        Shape::Int(width) => width.name.to_owned(),
        Shape::Bool => "bool".to_owned(),
        Shape::Float(format) => format.name().to_owned(),
        Shape::Char => "char".to_owned(),
        Shape::Str => "str".to_owned(),
        Shape::Tuple(parts) => tuple(each(parts)),
        Shape::Array(item, length) => format!("[{}; {length}]", type_text(item, side)),
        Shape::Slice(item) => format!("[{}]", type_text(item, side)),
        Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. }
            if matches!(**inner, Shape::Function(_)) =>
        {
            "_".to_owned()
        }
        Shape::Function(function) => {
            let parameters = each(&function.parameters).join(", ");
            let mut result = type_text(&function.result, side);
            // Only one reference among the parameters can lend its lifetime unasked.
            if parameters.matches('&').count() != 1 {
                result = result.replace('&', "&'static ");
            }
            format!("fn({parameters}) -> {result}")
        }
        Shape::Ref(inner) => format!("&{}", type_text(inner, side)),
        Shape::Mut(inner) | Shape::Place(inner) => format!("&mut {}", type_text(inner, side)),
        Shape::Std {
            kind: StdKind::FormatFlags | StdKind::ErrorText,
            ..
        } => "_".to_owned(),
        Shape::Std {
            path, arguments, ..
        } => applied(path, arguments),
        Shape::Data(data) if data.is_std() => applied(&data.paths[0], &data.arguments),
        Shape::Data(_)
        | Shape::Nodes(_)
        | Shape::Child
        | Shape::Link(_)
        | Shape::Never
        | Shape::Opaque(_) => "_".to_owned(),
    }
}

pub(super) fn owner(pool: &Pool) -> String {
    let path = pool.owner.as_deref().unwrap_or("std::rc::Rc");
    type_path(path, Some(Side::Left))
}
