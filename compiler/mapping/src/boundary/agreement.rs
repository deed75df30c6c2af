//! Whether the two sides' types are the same at the boundary.

use std::rc::Rc;

use crate::{DataShape, FunctionShape, Pool, Shape, VariantShape};

/// Gathers the structs and enums in a shape.
pub fn gather_models(shape: &Shape, models: &mut Vec<Rc<DataShape>>) {
    match shape {
        Shape::Data(data) | Shape::Nodes(data) => models.push(data.clone()),
        Shape::Function(function) => function
            .parameters
            .iter()
            .chain([&function.result])
            .for_each(|part| gather_models(part, models)),
        _ => {}
    }
    shape
        .parts()
        .into_iter()
        .for_each(|part| gather_models(part, models));
}

/// A parameter or a result as each side has it, if both carry the same values, as `&Vec<T>` and `&[T]` do.
pub fn fitted(left: &Shape, right: &Shape) -> Result<[Shape; 2], Option<String>> {
    let cause = match merged(left, right) {
        Ok(shape) => return Ok([shape.clone(), shape]),
        Err(cause) => cause,
    };
    match (left, right) {
        _ if cause.is_some() || left.holds_function() => Err(cause),
        (Shape::Mut(a), Shape::Mut(b))
            if !matches!((&**a, &**b), (Shape::Ref(_), _) | (_, Shape::Ref(_))) =>
        {
            Ok(fitted(a, b)?.map(|target| Shape::Mut(Box::new(target))))
        }
        _ if let Some(inner) = carried(left) => {
            let [inner, right] = fitted(inner, right)?;
            Ok([around(left, inner), right])
        }
        _ if let Some(inner) = carried(right) => {
            let [left, inner] = fitted(left, inner)?;
            Ok([left, around(right, inner)])
        }
        _ => Err(None),
    }
}

/// The error says how two definitions differ, if that is the cause.
pub fn merged_pools(left: &[Pool], right: &[Pool]) -> Result<Vec<Pool>, Option<String>> {
    if left.len() != right.len() {
        return Err(None);
    }
    let mut pools = Vec::new();
    for (left, right) in left.iter().zip(right) {
        if left.owner != right.owner {
            return Err(None);
        }
        pools.push(Pool {
            target: merged(&left.target, &right.target)?,
            ..left.clone()
        });
    }
    Ok(pools)
}

/// What a shared reference, a vector or a string holds.
fn carried(shape: &Shape) -> Option<&Shape> {
    match shape {
        Shape::Ref(inner) => Some(inner),
        Shape::Std { inner, .. }
            if shape.keyed().is_none() && matches!(**inner, Shape::Slice(_) | Shape::Str) =>
        {
            Some(inner)
        }
        _ => None,
    }
}

fn around(carrier: &Shape, content: Shape) -> Shape {
    let mut shape = carrier.clone();
    if let Shape::Ref(inner) | Shape::Std { inner, .. } = &mut shape {
        **inner = content;
    }
    shape
}

/// The shape that both have. The error says how two definitions differ, if that is the cause.
fn merged(left: &Shape, right: &Shape) -> Result<Shape, Option<String>> {
    let inner = |left: &Shape, right: &Shape| merged(left, right).map(Box::new);
    Ok(match (left, right) {
        (Shape::Int(a), Shape::Int(b)) if a == b => left.clone(),
        (Shape::Float(a), Shape::Float(b)) if a == b => left.clone(),
        (Shape::Bool, Shape::Bool)
        | (Shape::Char, Shape::Char)
        | (Shape::Never, Shape::Never)
        | (Shape::Str, Shape::Str)
        | (Shape::Child, Shape::Child) => left.clone(),
        (Shape::Link(a), Shape::Link(b)) if a == b => left.clone(),
        (Shape::Tuple(a), Shape::Tuple(b)) => Shape::Tuple(all_merged(a, b)?),
        (Shape::Array(a, length), Shape::Array(b, other)) if length == other => {
            Shape::Array(inner(a, b)?, *length)
        }
        (Shape::Slice(a), Shape::Slice(b)) => Shape::Slice(inner(a, b)?),
        (Shape::Ref(a), Shape::Ref(b)) => Shape::Ref(inner(a, b)?),
        (Shape::Mut(a), Shape::Mut(b)) => Shape::Mut(inner(a, b)?),
        (Shape::Place(a), Shape::Place(b)) => Shape::Place(inner(a, b)?),
        (
            Shape::Std {
                kind,
                lang,
                path,
                arguments,
                inner: a,
            },
            Shape::Std {
                path: other,
                arguments: others,
                inner: b,
                ..
            },
        ) if path == other => Shape::Std {
            kind: *kind,
            lang: *lang,
            inner: inner(a, b)?,
            path: path.clone(),
            arguments: merged_arguments(arguments, others),
        },
        (Shape::Data(a), Shape::Data(b)) => Shape::Data(merged_data(a, b)?),
        (Shape::Nodes(a), Shape::Nodes(b)) => Shape::Nodes(merged_data(a, b)?),
        (Shape::Function(a), Shape::Function(b)) if a.kind == b.kind => {
            Shape::Function(Rc::new(FunctionShape {
                kind: a.kind,
                parameters: all_merged(&a.parameters, &b.parameters)?,
                result: merged(&a.result, &b.result)?,
            }))
        }
        _ => return Err(None),
    })
}

fn all_merged(left: &[Shape], right: &[Shape]) -> Result<Vec<Shape>, Option<String>> {
    if left.len() != right.len() {
        return Err(None);
    }
    left.iter()
        .zip(right)
        .map(|(left, right)| merged(left, right))
        .collect()
}

/// The fields decide whether two types agree. Their arguments only name them.
fn merged_arguments(left: &[Shape], right: &[Shape]) -> Vec<Shape> {
    all_merged(left, right).unwrap_or_else(|_| left.to_vec())
}

fn merged_data(left: &DataShape, right: &DataShape) -> Result<Rc<DataShape>, Option<String>> {
    let paths = [left.paths[0].clone(), right.paths[1].clone()];
    if left.is_enum != right.is_enum || left.lang != right.lang {
        return Err(None);
    }
    let differ = |what: &str, owner: &str, names: [Vec<&String>; 2]| {
        let [left, right] = names
            .map(|names| {
                names
                    .iter()
                    .map(|name| format!("`{name}`"))
                    .collect::<Vec<_>>()
                    .join(", ")
            })
            .map(|list| if list.is_empty() { "none".into() } else { list });
        if left == right {
            Ok(())
        } else {
            Err(Some(format!(
                "the {what} of `{owner}` are {left} on the left, and {right} on the right"
            )))
        }
    };
    if left.is_enum {
        differ(
            "variants",
            &paths[1],
            [left, right].map(|data| data.variants.iter().map(|variant| &variant.name).collect()),
        )?;
    }
    let mut variants = Vec::new();
    for (a, b) in left.variants.iter().zip(&right.variants) {
        differ(
            "fields",
            &b.name,
            [a, b].map(|variant| variant.fields.iter().map(|(name, _)| name).collect()),
        )?;
        if a.form != b.form {
            return Err(Some(format!(
                "`{}` is written with other brackets on the left",
                b.name
            )));
        }
        let field = |((name, a), (_, other)): (&(String, Shape), &(String, Shape))| match merged(
            a, other,
        ) {
            Err(None) if !left.is_std() => Err(Some(format!(
                "field `{name}` of `{}` has another type on the left",
                b.name
            ))),
            result => Ok((name.clone(), result?)),
        };
        variants.push(VariantShape {
            name: a.name.clone(),
            form: a.form,
            fields: a
                .fields
                .iter()
                .zip(&b.fields)
                .map(field)
                .collect::<Result<_, _>>()?,
        });
    }
    Ok(Rc::new(DataShape {
        paths,
        arguments: merged_arguments(&left.arguments, &right.arguments),
        lang: left.lang,
        is_enum: left.is_enum,
        variants,
    }))
}
