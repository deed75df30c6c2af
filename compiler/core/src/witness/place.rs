//! Names the place that a returned `&mut` points to.

use bils::Value;
use mapping::{Parameter, Shape};

use super::layout::{items, unpack, variant};
use super::text::field_name;

/// The position of a parameter among the `written` ones, and the way from what it points to down to the place.
/// It is known for a result that is a `&mut` or an `Option` of one.
pub(super) fn returned_place(
    result: &Shape,
    written: &[&Parameter],
    parts: &[Value],
) -> Option<(usize, String)> {
    let (value, finals) = parts.split_first()?;
    let place = match result {
        Shape::Place(_) => value,
        Shape::Data(data) if data.paths[0] == "std::option::Option" => {
            match variant(data, value)? {
                (some, [place]) if matches!(some.fields[0].1, Shape::Place(_)) => place,
                _ => return None,
            }
        }
        _ => return None,
    };
    let probed = unpack(unpack(place, 2).get(1)?, written.len());
    let index = probed
        .iter()
        .zip(finals)
        .position(|(probed, own)| probed != own)?;
    let Shape::Mut(target) = &written[index].shape else {
        return None;
    };
    Some((
        index,
        way_to_change(target, &finals[index], &probed[index])?,
    ))
}

/// The longest way that leads to all that differs. There is none into an enum or a `Box`.
fn way_to_change(shape: &Shape, old: &Value, new: &Value) -> Option<String> {
    let (steps, olds, news): (Vec<(String, &Shape)>, _, _) = match shape {
        Shape::Tuple(parts) => {
            let steps = parts
                .iter()
                .enumerate()
                .map(|(index, part)| (format!(".{index}"), part));
            (
                steps.collect(),
                unpack(old, parts.len()),
                unpack(new, parts.len()),
            )
        }
        Shape::Array(item, _) | Shape::Slice(item) => {
            let steps = (0..items(shape, old).len()).map(|index| (format!("[{index}]"), &**item));
            (steps.collect(), items(shape, old), items(shape, new))
        }
        Shape::Data(data) if !data.is_enum => {
            let steps = data.variants[0]
                .fields
                .iter()
                .map(|(name, field)| (format!(".{}", field_name(name)), field));
            (
                steps.collect(),
                variant(data, old)?.1,
                variant(data, new)?.1,
            )
        }
        Shape::Std { path, inner, .. } if path.ends_with("Vec") => {
            return way_to_change(inner, old, new);
        }
        Shape::Int(_) | Shape::Bool | Shape::Char => return Some(String::new()),
        _ => return None,
    };
    let changed: Vec<_> = (0..olds.len())
        .filter(|index| news.get(*index) != olds.get(*index))
        .collect();
    match changed[..] {
        [only] if olds.len() == news.len() => {
            Some(steps[only].0.clone() + &way_to_change(steps[only].1, &olds[only], &news[only])?)
        }
        _ => Some(String::new()),
    }
}
