//! Formatting. The macros turn each `{}` into a call of a function here.

mod bases;
mod builders;
mod debug;
mod entry;
mod flags;
mod formatter;
mod styled;
pub(crate) mod views;

pub use crate::fmt::bases::{Binary, LowerExp, LowerHex, Octal, UpperExp, UpperHex};
pub use crate::fmt::builders::{DebugList, DebugMap, DebugSet, DebugStruct, DebugTuple};
pub use crate::fmt::debug::Debug;
pub(crate) use crate::fmt::debug::{debug, print_debug};
pub(crate) use crate::fmt::debug::{
    is_pretty, with_end, with_field, with_line, with_padded, with_start,
};
pub use crate::fmt::flags::Alignment;
pub use crate::fmt::formatter::{Arguments, Formatter, Write, format, write};
pub(crate) use crate::fmt::formatter::{Piece, arguments, formatter, print_pieces, text_of};
pub(crate) use crate::fmt::styled::{StdDisplay, StdNumber, Style, padded, padded_number};
pub(crate) use crate::fmt::styled::{print_styled, run_styled, styled, write_styled};
pub use crate::fmt::views::{FromFn, from_fn};

use crate::cell::{Ref, RefMut};
use crate::intrinsics::{has_custom_display, has_flags, print, seq_append};
use crate::num::Integer;

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct Error;

pub type Result = crate::result::Result<(), Error>;

pub trait Display {
    fn fmt(&self, f: &mut Formatter) -> Result;

    /// All that `fmt` writes. The simplest types give it without a formatter.
    fn display_text(&self) -> String {
        text_of(|f| <Self as Display>::fmt(self, f))
    }
}

/// A further piece of a `format!`.
pub(crate) fn joined(text: String, piece: &str) -> String {
    String::of(&seq_append(text.text.bytes, piece.bytes))
}

/// `{}` in `format!`
pub(crate) fn display<T: Display>(value: &T) -> String {
    T::display_text(value)
}

/// A piece of a `write!` that std may cut up or join in other ways.
pub(crate) fn write_loose(f: &mut Formatter, text: &str) -> Result {
    f.write_loose(text)
}

/// `{}` in `print!`
pub(crate) fn print_display<T: Display>(value: &T) {
    if has_custom_display::<T>() {
        print_pieces(|f| <T as Display>::fmt(value, f));
    } else {
        print(&T::display_text(value).text);
    }
}

/// The digits of `value`. Those past 9 count up from the letter `ten`.
pub(crate) fn digits<T: Integer>(mut value: T, radix: T, ten: u8) -> String {
    let mut bytes = Vec::new();
    loop {
        let digit = (value % radix) as u8;
        bytes.insert(
            0,
            if digit < 10 {
                b'0' + digit
            } else {
                ten + (digit - 10)
            },
        );
        value /= radix;
        if value == 0 {
            return String::of(&bytes.items);
        }
    }
}

impl<T: Integer> Display for T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if has_flags() {
            if !f.style.is_plain() {
                return f.write_in_base(self, ' ');
            }
        }
        if *self < 0 {
            Write::write_char(f, '-')?;
        }
        f.write_str(digits(self.abs_diff(0), 10, b'a').as_str())
    }
    fn display_text(&self) -> String {
        let magnitude = digits(self.abs_diff(0), 10, b'a');
        if *self < 0 {
            String::from("-") + magnitude.as_str()
        } else {
            magnitude
        }
    }
}
impl Display for bool {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.pad(self.display_text().as_str())
    }
    fn display_text(&self) -> String {
        String::from(if *self { "true" } else { "false" })
    }
}
impl Display for char {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if has_flags() {
            if !f.style.is_plain() {
                return f.pad((*self).as_text());
            }
        }
        Write::write_char(f, *self)
    }
    fn display_text(&self) -> String {
        String::from(*self)
    }
}
impl Display for str {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.pad(self)
    }
    fn display_text(&self) -> String {
        String::from(self)
    }
}
impl Display for String {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.pad(&self.text)
    }
    fn display_text(&self) -> String {
        *self
    }
}
impl Display for Error {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.pad("an error occurred when formatting an argument")
    }
}
impl<T: Display> Display for &T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Display>::fmt(&**self, f)
    }
    fn display_text(&self) -> String {
        T::display_text(&**self)
    }
}
impl<T: Display> Display for &mut T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Display>::fmt(&**self, f)
    }
    fn display_text(&self) -> String {
        T::display_text(&**self)
    }
}
impl<T: Display> Display for Box<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Display>::fmt(&**self, f)
    }
    fn display_text(&self) -> String {
        T::display_text(&**self)
    }
}
impl<T: Display> Display for Ref<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Display>::fmt(&**self, f)
    }
    fn display_text(&self) -> String {
        T::display_text(&**self)
    }
}
impl<T: Display> Display for RefMut<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Display>::fmt(&**self, f)
    }
    fn display_text(&self) -> String {
        T::display_text(&**self)
    }
}

/// A width or a precision that an argument gives.
pub(crate) fn check_width(width: &usize) -> usize {
    assert!(*width <= 0xffff, "Formatting argument out of range");
    *width
}
