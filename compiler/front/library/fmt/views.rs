//! Values whose `Display` is something else, so that the macros need only one way to format with flags.

use crate::fmt::{
    Binary, Debug, Display, Formatter, LowerExp, LowerHex, Octal, Result, UpperExp, UpperHex,
};
use crate::fmt::{StdDisplay, StdNumber, Style};

pub struct FromFn<F>(F);

pub fn from_fn<F: Fn(&mut Formatter) -> Result>(write: F) -> FromFn<F> {
    FromFn(write)
}
impl<F: Fn(&mut Formatter) -> Result> Display for FromFn<F> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        (self.0)(f)
    }
}
impl<F: Fn(&mut Formatter) -> Result> Debug for FromFn<F> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        (self.0)(f)
    }
}

/// `T` by the trait that `K` stands for.
pub(crate) struct View<T, K>(&T);

impl<T: StdNumber, K> StdDisplay for View<T, K> {
    fn styled_text(&self, style: Style) -> String {
        T::styled_text(self.0, style)
    }
}

pub(crate) struct ByDebug;
pub(crate) fn by_debug<T: Debug>(value: &T) -> View<T, ByDebug> {
    View(value)
}
impl<T: Debug> Display for View<T, ByDebug> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Debug>::fmt(self.0, f)
    }
}

pub(crate) struct ByBinary;
pub(crate) fn by_binary<T: Binary>(value: &T) -> View<T, ByBinary> {
    View(value)
}
impl<T: Binary> Display for View<T, ByBinary> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Binary>::fmt(self.0, f)
    }
}

pub(crate) struct ByOctal;
pub(crate) fn by_octal<T: Octal>(value: &T) -> View<T, ByOctal> {
    View(value)
}
impl<T: Octal> Display for View<T, ByOctal> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Octal>::fmt(self.0, f)
    }
}

pub(crate) struct ByLowerHex;
pub(crate) fn by_lower_hex<T: LowerHex>(value: &T) -> View<T, ByLowerHex> {
    View(value)
}
impl<T: LowerHex> Display for View<T, ByLowerHex> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as LowerHex>::fmt(self.0, f)
    }
}

pub(crate) struct ByUpperHex;
pub(crate) fn by_upper_hex<T: UpperHex>(value: &T) -> View<T, ByUpperHex> {
    View(value)
}
impl<T: UpperHex> Display for View<T, ByUpperHex> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as UpperHex>::fmt(self.0, f)
    }
}

pub(crate) struct ByLowerExp;
pub(crate) fn by_lower_exp<T: LowerExp>(value: &T) -> View<T, ByLowerExp> {
    View(value)
}
impl<T: LowerExp> Display for View<T, ByLowerExp> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as LowerExp>::fmt(self.0, f)
    }
}

pub(crate) struct ByUpperExp;
pub(crate) fn by_upper_exp<T: UpperExp>(value: &T) -> View<T, ByUpperExp> {
    View(value)
}
impl<T: UpperExp> Display for View<T, ByUpperExp> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as UpperExp>::fmt(self.0, f)
    }
}
