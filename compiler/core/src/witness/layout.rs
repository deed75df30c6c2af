//! Taking values apart and putting them together as [`mapping::Shape`] lays them out.

use bils::{Int, Value};
use front::LangType;
use mapping::{DataShape, Shape, VariantShape};

pub fn pack(mut parts: Vec<Value>) -> Value {
    match parts.len() {
        0 => Value::Unit,
        1 => parts.remove(0),
        _ => Value::Tuple(parts),
    }
}

/// The `count` parts that were packed into `value`.
pub fn unpack(value: &Value, count: usize) -> &[Value] {
    match value {
        _ if count == 1 => std::slice::from_ref(value),
        Value::Tuple(parts) => parts,
        _ => &[],
    }
}

/// The items of an array or a slice.
pub(super) fn items<'a>(shape: &Shape, value: &'a Value) -> &'a [Value] {
    match (shape, value) {
        // A traced array may be a long one.
        (Shape::Array(_, 2..), Value::List(items)) => items,
        (Shape::Array(_, length), _) => unpack(value, *length),
        (_, Value::List(items)) => items,
        _ => &[],
    }
}

/// The variant that a struct or an enum holds, and its fields.
pub(super) fn variant<'a>(
    data: &'a DataShape,
    value: &'a Value,
) -> Option<(&'a VariantShape, &'a [Value])> {
    let count = |variants: &[VariantShape]| {
        variants
            .iter()
            .map(|variant| variant.fields.len())
            .sum::<usize>()
    };
    let parts = unpack(value, usize::from(data.is_enum) + count(&data.variants));
    if !data.is_enum {
        return Some((data.variants.first()?, parts));
    }
    let Value::Int(index) = parts.first()? else {
        return None;
    };
    let index = usize::try_from(index).ok()?;
    let variant = data.variants.get(index)?;
    let start = 1 + count(&data.variants[..index]);
    Some((variant, parts.get(start..start + variant.fields.len())?))
}

/// The struct or enum that holds the variant at `index`.
pub fn construct(data: &DataShape, index: usize, mut fields: Vec<Value>) -> Value {
    let mut parts = Vec::from_iter(data.is_enum.then(|| Value::Int(index.into())));
    for (position, variant) in data.variants.iter().enumerate() {
        if position == index {
            parts.append(&mut fields);
        } else {
            parts.extend(variant.fields.iter().map(|(_, shape)| filler(shape)));
        }
    }
    pack(parts)
}

/// What stands in the fields of a variant that an enum does not hold.
fn filler(shape: &Shape) -> Value {
    match shape {
        Shape::Int(_) | Shape::Float(_) | Shape::Char | Shape::Child | Shape::Link(_) => {
            Value::Int(Int::ZERO)
        }
        Shape::Bool => Value::Bool(false),
        Shape::Never | Shape::Opaque(_) => Value::Unit,
        Shape::Tuple(parts) => pack(parts.iter().map(filler).collect()),
        Shape::Array(item, length) => pack(vec![filler(item); *length]),
        Shape::Slice(_) | Shape::Str | Shape::Nodes(_) => Value::List(Vec::new()),
        Shape::Ref(inner) | Shape::Mut(inner) | Shape::Place(inner) | Shape::Std { inner, .. } => {
            filler(inner)
        }
        Shape::Data(data) => {
            let fields = data
                .variants
                .iter()
                .take(1)
                .flat_map(|variant| &variant.fields);
            construct(data, 0, fields.map(|(_, shape)| filler(shape)).collect())
        }
        Shape::Function(_) => Value::Function(0),
    }
}

pub(super) fn text_of(bytes: &Value) -> String {
    let byte = |value: &Value| match value {
        Value::Int(byte) => u8::try_from(byte).ok(),
        _ => None,
    };
    String::from_utf8_lossy(
        &items(&Shape::Str, bytes)
            .iter()
            .filter_map(byte)
            .collect::<Vec<_>>(),
    )
    .into_owned()
}

pub(super) fn is_in_prelude(data: &DataShape) -> bool {
    matches!(data.lang, Some(LangType::Option | LangType::Result))
}
