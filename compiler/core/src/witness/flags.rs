//! The flags that a `fmt` is given when it is the entry.

use api::Side;
use bils::Value;

use super::layout::unpack;

/// For a reader, as in `flags("*>8.2")`. Only a format string can set flags, so a driver gets a closure that has one.
pub(super) fn text(flags: &Value, side: Option<Side>) -> Option<String> {
    let [
        fill,
        align,
        sign,
        alternate,
        zero,
        has_width,
        width,
        has_precision,
        precision,
        base,
    ] = unpack(flags, 10)
    else {
        return None;
    };
    let number = |value: &Value| match value {
        Value::Int(number) => u32::try_from(number).ok(),
        _ => None,
    };
    let pick = |value, list: &str| list.chars().nth(number(value)?.checked_sub(1)? as usize);
    let is_set = |value: &Value| matches!(value, Value::Bool(true));
    let mut spec = String::new();
    if let Some(align) = pick(align, "<^>") {
        spec.extend([char::from_u32(number(fill)?)?, align]);
    }
    spec.extend(pick(sign, "+-"));
    spec.extend(is_set(alternate).then_some('#'));
    spec.extend(is_set(zero).then_some('0'));
    let mut arguments = String::new();
    for (is_given, count, before, name) in [
        (has_width, width, "", "width"),
        (has_precision, precision, ".", "precision"),
    ] {
        let count = number(count)?;
        if is_set(is_given) && side.is_some() {
            // Written out, a width of 0 would be read as the flag `0`.
            spec += &format!("{before}{name}$");
            arguments += &format!(", {name} = {count}");
        } else if is_set(is_given) {
            spec += &format!("{before}{count}");
        }
    }
    spec.extend(pick(base, "xX"));
    if side.is_none() {
        return Some(format!("flags({spec:?})"));
    }
    let template = format!("{{:{spec}?}}");
    Some(format!(
        "|value: &dyn ::std::fmt::Debug| ::std::format!({template:?}, value{arguments})"
    ))
}

/// The driver's entry for a type's `Display` or `Debug`, which takes that closure.
pub(super) fn entry(ty: &str, of_trait: &str) -> String {
    format!(
        "(|value: &{ty}, flags: fn(&dyn ::std::fmt::Debug) -> String| \
         flags(&::std::fmt::from_fn(|f| ::std::fmt::{of_trait}::fmt(value, f))))"
    )
}
