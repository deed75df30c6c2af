//! Names the places that returned `&mut`s point to.
//!
//! The wrapper returns each with a probe: what the parameters hold while its target is changed. The
//! place is where the probe differs from their final values.

use api::Side;
use bils::Value;
use mapping::Shape;

use super::layout::unpack;
use super::parts::Part;
use super::story::Call;
use super::types::type_text;

pub(super) struct Pointer<'a> {
    /// The `&mut`, as a part of `result`.
    pub reference: Part<'a>,
    pub target: Part<'a>,
}

/// One for each `&mut` in a call's result, or none unless all can be named. `variables` are the
/// driver's pointers to what the outermost `&mut`s of the arguments point to.
pub(super) fn returned_pointers<'a>(
    side: Side,
    call: &'a Call,
    answer: &'a Value,
    variables: &[String],
) -> Vec<Pointer<'a>> {
    let [result, finals @ ..] = call.parts(answer) else {
        return Vec::new();
    };
    let borrowed = |values: &'a [Value]| {
        let mut parts = Vec::new();
        for (parameter, value) in call.callee.written().zip(values) {
            let whole = Part::new(&parameter.shape, value, &parameter.name);
            parts.extend(whole.find(side, &|shape| {
                matches!(shape, Shape::Mut(_)) && shape.is_written()
            }));
        }
        for (part, variable) in parts.iter_mut().zip(variables) {
            part.place.clone_from(variable);
        }
        parts
    };
    let whole = Part::new(&call.callee.result, result, "result");
    let pointer = |reference: Part<'a>| {
        let Shape::Place(pointee) = reference.shape else {
            return None;
        };
        let probe = unpack(
            unpack(reference.value, 2).get(1)?,
            call.callee.written().count(),
        );
        let target = changed_part(side, pointee, borrowed(finals), borrowed(probe))?;
        Some(Pointer { reference, target })
    };
    let references = whole.find(side, &|shape| matches!(shape, Shape::Place(_)));
    references
        .into_iter()
        .map(pointer)
        .collect::<Option<_>>()
        .unwrap_or_default()
}

/// What is told after the result.
pub(super) fn location_text(pointers: &[Pointer]) -> String {
    let names: Vec<_> = pointers
        .iter()
        .map(|pointer| pointer.target.name.as_str())
        .collect();
    if names.is_empty() {
        String::new()
    } else {
        format!(" at {}", names.join(" and "))
    }
}

/// The innermost part of the pointee's type that holds all that differs. A slice is where its first item is.
fn changed_part<'a>(
    side: Side,
    pointee: &Shape,
    mut olds: Vec<Part<'a>>,
    mut news: Vec<Part<'a>>,
) -> Option<Part<'a>> {
    let wanted = match pointee {
        Shape::Slice(item) => type_text(item, side),
        _ => type_text(pointee, side),
    };
    let mut found = None;
    while olds
        .iter()
        .map(|old| &old.place)
        .eq(news.iter().map(|new| &new.place))
    {
        let changed: Vec<_> = olds
            .into_iter()
            .zip(news)
            .filter(|(old, new)| old.differs_from(side, new))
            .collect();
        let [(old, new)] = &changed[..] else { break };
        if type_text(old.shape, side) == wanted {
            found = Some(old.clone());
        }
        (olds, news) = (old.children(side), new.children(side));
    }
    found
}
