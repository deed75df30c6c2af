//! Widths, precisions, signs and other bases, as in `{:>8.2}` and `{:#06x}`.
//!
//! std's numbers and strings give their whole text at once. Any other type gets the flags in its `Formatter`.

use crate::fmt::{Display, Formatter, Result, digits, display, print_pieces, text_of};
use crate::intrinsics::{has_custom_format, has_styled_text, print, styled_text};
use crate::num::Integer;

/// `{:[[fill]align][sign][#][0][width][.precision][base]}`. A space stands for a character that is left out.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub fill: char,
    pub align: char,
    pub sign: char,
    pub alternate: bool,
    pub zero: bool,
    pub width: Option<usize>,
    pub precision: Option<usize>,
    /// The last character, which picks the trait.
    pub base: char,
    /// The `x` of `{:x?}`.
    pub debug_base: char,
}

impl Style {
    pub(crate) fn plain() -> Style {
        Style {
            fill: ' ',
            align: ' ',
            sign: ' ',
            alternate: false,
            zero: false,
            width: None,
            precision: None,
            base: ' ',
            debug_base: ' ',
        }
    }
    /// Whether it leaves the `Display` of std's types as it is.
    pub(crate) fn is_plain(self) -> bool {
        self.width.is_none() && self.precision.is_none() && self.sign != '+'
    }
    pub(crate) fn sign_for(self, is_negative: bool) -> &str {
        if is_negative {
            "-"
        } else if self.sign == '+' {
            "+"
        } else {
            ""
        }
    }
}

/// A hole with flags in `format!`
pub(crate) fn styled<T: Display>(value: &T, style: Style) -> String {
    if has_styled_text::<T>() {
        styled_text(value, style)
    } else {
        text_of(|f| write_styled(value, style, f))
    }
}

/// In `print!`
pub(crate) fn print_styled<T: Display>(value: &T, style: Style) {
    if has_custom_format::<T>() {
        print_pieces(|f| write_styled(value, style, f));
    } else {
        print(&styled(value, style).text);
    }
}

/// In `write!`
pub(crate) fn write_styled<T: Display>(value: &T, style: Style, f: &mut Formatter) -> Result {
    if has_styled_text::<T>() {
        f.write_loose(styled_text(value, style).as_str())
    } else {
        f.with_style(style, |f| <T as Display>::fmt(value, f))
    }
}

/// In a text that is not compared.
pub(crate) fn run_styled<T: Display>(value: &T, style: Style) {
    if has_custom_format::<T>() {
        styled(value, style);
    }
}

pub(crate) trait StdDisplay {
    fn styled_text(&self, style: Style) -> String;
}

/// Its `styled_text` serves for `{:?}` too.
pub(crate) trait StdNumber: StdDisplay {}
impl<T: Integer> StdNumber for T {}
impl<T: StdNumber> StdNumber for &T {}
impl<T: StdNumber> StdNumber for &mut T {}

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
pub(crate) fn padded_number(
    start: &str,
    start_length: usize,
    digits: &str,
    style: Style,
) -> String {
    let (length, width) = (start_length + digits.len(), style.width.unwrap_or(0));
    if width <= length {
        String::from(start) + digits
    } else if style.zero {
        String::from(start) + filling('0', width - length).as_str() + digits
    } else {
        padded((String::from(start) + digits).as_str(), length, style, '>')
    }
}

pub(crate) fn padded(text: &str, length: usize, style: Style, usual_align: char) -> String {
    let missing = style.width.unwrap_or(0).saturating_sub(length);
    let before = match if style.align == ' ' {
        usual_align
    } else {
        style.align
    } {
        '<' => 0,
        '^' => missing / 2,
        _ => missing,
    };
    filling(style.fill, before) + text + filling(style.fill, missing - before).as_str()
}

/// A proof may take this loop for an unknown function, as it does `digits`.
fn filling(fill: char, count: usize) -> String {
    let mut text = String::new();
    for _ in 0..count {
        text.push(fill);
    }
    text
}

impl<T: Integer> StdDisplay for T {
    fn styled_text(&self, style: Style) -> String {
        let bits = *self as T::Unsigned;
        let base = if style.base == '?' {
            style.debug_base
        } else {
            style.base
        };
        let (prefix, body) = match base {
            'b' => ("0b", digits(bits, 2, b'a')),
            'o' => ("0o", digits(bits, 8, b'a')),
            'x' => ("0x", digits(bits, 16, b'a')),
            'X' => ("0x", digits(bits, 16, b'A')),
            _ => ("", digits(self.abs_diff(0), 10, b'a')),
        };
        let sign = style.sign_for(*self < 0 && base == ' ');
        let start = String::from(sign) + if style.alternate { prefix } else { "" };
        padded_number(start.as_str(), start.len(), body.as_str(), style)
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
