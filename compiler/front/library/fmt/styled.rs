//! Widths, precisions, signs and other bases, as in `{:>8.2}` and `{:#06x}`, for std's own types.

use crate::fmt::{digits, display};
use crate::num::Integer;

/// `{:[[fill]align][+][#][0][width][.precision][base]}`. The `base` may also be `e`, `E` or `?`.
/// A space stands for an `align` or a `base` that is left out.
pub(crate) struct Style {
    pub fill: char,
    pub align: char,
    pub plus: bool,
    pub alternate: bool,
    pub zero: bool,
    pub width: usize,
    pub precision: Option<usize>,
    pub base: char,
}

pub(crate) fn styled<T: StdDisplay>(value: &T, style: Style) -> String {
    T::styled_text(value, style)
}

/// For `e`, `E` and `?`.
pub(crate) fn styled_as_float<T: FloatFormat>(value: &T, style: Style) -> String {
    T::styled_text(value, style)
}

pub(crate) trait FloatFormat: StdDisplay {}
impl<T: FloatFormat> FloatFormat for &T {}
impl<T: FloatFormat> FloatFormat for &mut T {}

pub(crate) trait StdDisplay {
    fn styled_text(&self, style: Style) -> String;
}

/// A precision cuts a text short.
fn padded_text(mut text: &str, style: Style) -> String {
    if let Some(most) = style.precision
        && let Some((end, _)) = text.char_indices().nth(most)
    {
        text = &text[..end];
    }
    padded(text, text.chars().count(), style, '<')
}

/// Zeros go between the sign or prefix and the digits.
pub(crate) fn padded_number(start: &str, digits: &str, style: Style) -> String {
    let length = start.len() + digits.len();
    if style.width <= length {
        String::from(start) + digits
    } else if style.zero {
        String::from(start) + "0".repeat(style.width - length).as_str() + digits
    } else {
        padded((String::from(start) + digits).as_str(), length, style, '>')
    }
}

fn padded(text: &str, length: usize, style: Style, usual_align: char) -> String {
    let missing = style.width.saturating_sub(length);
    let before = match if style.align == ' ' {
        usual_align
    } else {
        style.align
    } {
        '<' => 0,
        '^' => missing / 2,
        _ => missing,
    };
    let fill = style.fill.as_text();
    fill.repeat(before) + text + fill.repeat(missing - before).as_str()
}

impl<T: Integer> StdDisplay for T {
    fn styled_text(&self, style: Style) -> String {
        let bits = *self as T::Unsigned;
        let (prefix, body) = match style.base {
            'b' => ("0b", digits(bits, 2, b'a')),
            'o' => ("0o", digits(bits, 8, b'a')),
            'x' => ("0x", digits(bits, 16, b'a')),
            'X' => ("0x", digits(bits, 16, b'A')),
            _ => ("", digits(self.abs_diff(0), 10, b'a')),
        };
        let sign = if *self < 0 && style.base == ' ' {
            "-"
        } else if style.plus {
            "+"
        } else {
            ""
        };
        let start = String::from(sign) + if style.alternate { prefix } else { "" };
        padded_number(start.as_str(), body.as_str(), style)
    }
}
impl StdDisplay for str {
    fn styled_text(&self, style: Style) -> String {
        padded_text(self, style)
    }
}
impl StdDisplay for String {
    fn styled_text(&self, style: Style) -> String {
        padded_text(&self.text, style)
    }
}
impl StdDisplay for char {
    fn styled_text(&self, style: Style) -> String {
        padded_text((*self).as_text(), style)
    }
}
impl StdDisplay for bool {
    fn styled_text(&self, style: Style) -> String {
        padded_text(display(self).as_str(), style)
    }
}
impl<T: StdDisplay> StdDisplay for &T {
    fn styled_text(&self, style: Style) -> String {
        T::styled_text(*self, style)
    }
}
impl<T: StdDisplay> StdDisplay for &mut T {
    fn styled_text(&self, style: Style) -> String {
        T::styled_text(&**self, style)
    }
}
