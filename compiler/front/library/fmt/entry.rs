//! What stands for a `fmt` as the entry function, if that may look at its flags.

use crate::fmt::{Debug, Display, Style, text_of};

/// All that a format string can say. Each number picks from a list, and 0 or one past its end picks nothing.
pub(crate) struct Flags {
    fill: char,
    /// `<`, `^`, `>`
    align: u8,
    /// `+`, `-`
    sign: u8,
    alternate: bool,
    zero: bool,
    has_width: bool,
    width: u16,
    has_precision: bool,
    precision: u16,
    /// `x`, `X`
    debug_base: u8,
}

fn pick(number: u8, first: char, second: char, third: char) -> char {
    match number {
        1 => first,
        2 => second,
        3 => third,
        _ => ' ',
    }
}

fn style_of(flags: Flags) -> Style {
    let align = pick(flags.align, '<', '^', '>');
    Style {
        fill: if align == ' ' { ' ' } else { flags.fill },
        align,
        sign: pick(flags.sign, '+', '-', ' '),
        alternate: flags.alternate,
        zero: flags.zero,
        width: flags.has_width.then_some(flags.width as usize),
        precision: flags.has_precision.then_some(flags.precision as usize),
        base: ' ',
        debug_base: pick(flags.debug_base, 'x', 'X', ' '),
    }
}

pub(crate) fn display_with<T: Display>(value: &T, flags: Flags) -> String {
    text_of(|f| f.with_style(style_of(flags), |f| <T as Display>::fmt(value, f)))
}

pub(crate) fn debug_with<T: Debug>(value: &T, flags: Flags) -> String {
    text_of(|f| f.with_style(style_of(flags), |f| <T as Debug>::fmt(value, f)))
}
