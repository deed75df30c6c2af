//! The bils type of a shape.

use bils::Type;

use crate::term::pack_types;
use crate::{DataShape, FunctionShape, Shape};

/// `finals` is the type of the final values of the written parameters, which tell places apart.
pub fn bils_type(shape: &Shape, finals: &Type) -> Type {
    let of = |shape| bils_type(shape, finals);
    match shape {
        Shape::Int(_) | Shape::Float(_) | Shape::Char | Shape::Child | Shape::Link(_) => Type::Int,
        Shape::Bool => Type::Bool,
        Shape::Never | Shape::Opaque(_) => Type::Unit,
        Shape::Tuple(parts) => pack_types(parts.iter().map(of).collect()),
        Shape::Array(item, length) => pack_types(vec![of(item); *length]),
        Shape::Slice(item) => Type::List(Box::new(of(item))),
        Shape::Str => Type::List(Box::new(Type::Int)),
        Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. } => of(inner),
        Shape::Place(inner) => Type::Tuple(vec![of(inner), finals.clone()]),
        Shape::Data(data) => node_type(data, finals),
        Shape::Nodes(data) => Type::List(Box::new(node_type(data, finals))),
        Shape::Function(function) => {
            let (taken, given) = signature_types(function);
            Type::Function(Box::new(pack_types(taken)), Box::new(pack_types(given)))
        }
    }
}

pub fn node_type(data: &DataShape, finals: &Type) -> Type {
    pack_types(
        data.is_enum
            .then_some(Type::Int)
            .into_iter()
            .chain(slots(data).map(|(_, shape)| bils_type(shape, finals)))
            .collect(),
    )
}

pub fn plain_type(shape: &Shape) -> Type {
    bils_type(shape, &Type::Unit)
}

/// What a function takes, and what it gives: its result and then the final values.
pub fn signature_types(function: &FunctionShape) -> (Vec<Type>, Vec<Type>) {
    let finals: Vec<_> = function
        .parameters
        .iter()
        .filter(|shape| shape.is_written())
        .map(plain_type)
        .collect();
    let result = bils_type(&function.result, &pack_types(finals.clone()));
    (
        function.parameters.iter().map(plain_type).collect(),
        [vec![result], finals].concat(),
    )
}

/// The fields of every variant in turn, each with its variant's tag.
pub fn slots(data: &DataShape) -> impl Iterator<Item = (usize, &Shape)> {
    data.variants
        .iter()
        .enumerate()
        .flat_map(|(tag, variant)| variant.fields.iter().map(move |(_, shape)| (tag, shape)))
}
