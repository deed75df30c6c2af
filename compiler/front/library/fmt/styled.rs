//! Widths, signs and other bases, as in `{:>8}` and `{:#06x}`, for std's own types.

use crate::fmt::{digits, display};
use crate::num::Integer;

/// `{:[[fill]align][+][#][0][width][base]}`. A space stands for an `align` or a `base` that is left out.
pub(crate) struct Style {
    pub fill: char,
    pub align: char,
    pub plus: bool,
    pub alternate: bool,
    pub zero: bool,
    pub width: usize,
    pub base: char,
}

pub(crate) fn styled<T: StdDisplay>(value: &T, style: Style) -> String {
    T::styled_text(value, style)
}

pub(crate) trait StdDisplay {
    fn styled_text(&self, style: Style) -> String;
}

fn padded(text: &str, style: Style, usual_align: char) -> String {
    let missing = style.width.saturating_sub(text.chars().count());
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
        let mut text = String::from(sign) + if style.alternate { prefix } else { "" };
        if style.zero {
            text.push_str(
                "0".repeat(style.width.saturating_sub(text.len() + body.len()))
                    .as_str(),
            );
        }
        text.push_str(body.as_str());
        padded(text.as_str(), style, '>')
    }
}
impl StdDisplay for str {
    fn styled_text(&self, style: Style) -> String {
        padded(self, style, '<')
    }
}
impl StdDisplay for String {
    fn styled_text(&self, style: Style) -> String {
        padded(&self.text, style, '<')
    }
}
impl StdDisplay for char {
    fn styled_text(&self, style: Style) -> String {
        padded((*self).as_text(), style, '<')
    }
}
impl StdDisplay for bool {
    fn styled_text(&self, style: Style) -> String {
        padded(display(self).as_str(), style, '<')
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
