//! Formatting. The macros turn each `{}` into a call of `display`, `debug` or `styled`.

mod debug;
mod styled;

pub use crate::fmt::debug::Debug;
pub(crate) use crate::fmt::debug::{debug, with_end, with_field};
pub(crate) use crate::fmt::styled::{Style, styled};

use crate::cell::{Ref, RefMut};
use crate::num::Integer;
use crate::rc::Rc;

/// Nothing can make one, so formatting never fails.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Error(());

pub type Result = crate::result::Result<(), Error>;

pub trait Display {
    fn fmt(&self, f: &mut Formatter) -> Result;
}

/// `{}`
pub(crate) fn display<T: Display>(value: &T) -> String {
    let mut f = Formatter {
        text: String::new(),
    };
    let _ = <T as Display>::fmt(value, &mut f);
    f.text
}

pub struct Formatter {
    text: String,
}

impl Formatter {
    pub fn write_str(&mut self, text: &str) -> Result {
        self.text.push_str(text);
        Ok(())
    }
    /// Only std's own types are given a width, so there is nothing to pad.
    pub fn pad(&mut self, text: &str) -> Result {
        self.write_str(text)
    }
}

pub trait Write {
    fn write_str(&mut self, text: &str) -> Result;
    fn write_char(&mut self, only: char) -> Result {
        self.write_str(only.as_text())
    }
}

impl Write for Formatter {
    fn write_str(&mut self, text: &str) -> Result {
        self.text.push_str(text);
        Ok(())
    }
}
impl Write for String {
    fn write_str(&mut self, text: &str) -> Result {
        self.push_str(text);
        Ok(())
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
        if *self < 0 {
            f.text.push_str("-");
        }
        f.write_str(digits(self.abs_diff(0), 10, b'a').as_str())
    }
}
impl Display for bool {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(if *self { "true" } else { "false" })
    }
}
impl Display for char {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str((*self).as_text())
    }
}
impl Display for str {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(self)
    }
}
impl Display for String {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(&self.text)
    }
}
impl<T: Display> Display for &T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Display>::fmt(&**self, f)
    }
}
impl<T: Display> Display for &mut T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Display>::fmt(&**self, f)
    }
}
impl<T: Display> Display for Box<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Display>::fmt(&**self, f)
    }
}
impl<T: Display> Display for Rc<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Display>::fmt(&**self, f)
    }
}
impl<T: Display> Display for Ref<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Display>::fmt(&**self, f)
    }
}
impl<T: Display> Display for RefMut<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Display>::fmt(&**self, f)
    }
}
