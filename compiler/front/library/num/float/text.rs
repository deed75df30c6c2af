//! Formatting floats.

use crate::fmt::{Debug, Display, Formatter, Result, StdDisplay, StdNumber, Style, padded_number};
use crate::intrinsics::has_flags;
use crate::num::Float;
use crate::num::float::intrinsics::{plain_text, scientific_text};

const SHORTEST: i32 = -1;

fn display_float<T: Float>(value: T) -> String {
    String::of(&plain_text(value, SHORTEST))
}

fn debug_float<T: Float>(value: T) -> String {
    let size = value.abs();
    if size >= 1e16 || size < 1e-4 && size != 0.0 {
        String::of(&scientific_text(value, SHORTEST))
    } else if value == value.trunc() {
        display_float(value) + ".0"
    } else {
        display_float(value)
    }
}

fn styled_float<T: Float>(value: T, style: Style) -> String {
    let precision = match style.precision {
        Some(places) => places as i32,
        None => SHORTEST,
    };
    let size = value.abs();
    let body = match style.base {
        'e' => String::of(&scientific_text(size, precision)),
        'E' if size.is_finite() => {
            String::of(&scientific_text(size, precision)).to_ascii_uppercase()
        }
        '?' if precision == SHORTEST => debug_float(size),
        _ => String::of(&plain_text(size, precision)),
    };
    let sign = if value.has_minus() {
        "-"
    } else if style.sign == '+' && !value.is_nan() {
        "+"
    } else {
        ""
    };
    padded_number(sign, sign.len(), body.as_str(), style)
}

impl Display for f32 {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if has_flags() {
            f.write_in_base(self, ' ')
        } else {
            f.write_loose(display_float(*self).as_str())
        }
    }
    fn display_text(&self) -> String {
        display_float(*self)
    }
}
impl Debug for f32 {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if has_flags() {
            f.write_in_base(self, '?')
        } else {
            f.write_loose(debug_float(*self).as_str())
        }
    }
}
impl StdNumber for f32 {}
impl StdDisplay for f32 {
    fn styled_text(&self, style: Style) -> String {
        styled_float(*self, style)
    }
}

impl Display for f64 {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if has_flags() {
            f.write_in_base(self, ' ')
        } else {
            f.write_loose(display_float(*self).as_str())
        }
    }
    fn display_text(&self) -> String {
        display_float(*self)
    }
}
impl Debug for f64 {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if has_flags() {
            f.write_in_base(self, '?')
        } else {
            f.write_loose(debug_float(*self).as_str())
        }
    }
}
impl StdNumber for f64 {}
impl StdDisplay for f64 {
    fn styled_text(&self, style: Style) -> String {
        styled_float(*self, style)
    }
}
