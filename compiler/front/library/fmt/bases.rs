//! The traits for `{:b}`, `{:x}`, `{:e}` and their kin.

use crate::fmt::{Formatter, Result};
use crate::num::{Integer, NonZero, Wrapping};

pub trait Binary {
    fn fmt(&self, f: &mut Formatter) -> Result;
}
impl<T: Integer> Binary for T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_in_base(self, 'b')
    }
}
impl<T: Integer> Binary for NonZero<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Binary>::fmt(&self.get(), f)
    }
}
impl<T: Binary> Binary for Wrapping<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Binary>::fmt(&self.0, f)
    }
}
impl<T: Binary> Binary for &T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Binary>::fmt(&**self, f)
    }
}
impl<T: Binary> Binary for &mut T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Binary>::fmt(&**self, f)
    }
}

pub trait Octal {
    fn fmt(&self, f: &mut Formatter) -> Result;
}
impl<T: Integer> Octal for T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_in_base(self, 'o')
    }
}
impl<T: Integer> Octal for NonZero<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Octal>::fmt(&self.get(), f)
    }
}
impl<T: Octal> Octal for Wrapping<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Octal>::fmt(&self.0, f)
    }
}
impl<T: Octal> Octal for &T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Octal>::fmt(&**self, f)
    }
}
impl<T: Octal> Octal for &mut T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Octal>::fmt(&**self, f)
    }
}

pub trait LowerHex {
    fn fmt(&self, f: &mut Formatter) -> Result;
}
impl<T: Integer> LowerHex for T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_in_base(self, 'x')
    }
}
impl<T: Integer> LowerHex for NonZero<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as LowerHex>::fmt(&self.get(), f)
    }
}
impl<T: LowerHex> LowerHex for Wrapping<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as LowerHex>::fmt(&self.0, f)
    }
}
impl<T: LowerHex> LowerHex for &T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as LowerHex>::fmt(&**self, f)
    }
}
impl<T: LowerHex> LowerHex for &mut T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as LowerHex>::fmt(&**self, f)
    }
}

pub trait UpperHex {
    fn fmt(&self, f: &mut Formatter) -> Result;
}
impl<T: Integer> UpperHex for T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_in_base(self, 'X')
    }
}
impl<T: Integer> UpperHex for NonZero<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as UpperHex>::fmt(&self.get(), f)
    }
}
impl<T: UpperHex> UpperHex for Wrapping<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as UpperHex>::fmt(&self.0, f)
    }
}
impl<T: UpperHex> UpperHex for &T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as UpperHex>::fmt(&**self, f)
    }
}
impl<T: UpperHex> UpperHex for &mut T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as UpperHex>::fmt(&**self, f)
    }
}

pub trait LowerExp {
    fn fmt(&self, f: &mut Formatter) -> Result;
}
impl LowerExp for f32 {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_in_base(self, 'e')
    }
}
impl LowerExp for f64 {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_in_base(self, 'e')
    }
}
impl<T: LowerExp> LowerExp for &T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as LowerExp>::fmt(&**self, f)
    }
}
impl<T: LowerExp> LowerExp for &mut T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as LowerExp>::fmt(&**self, f)
    }
}

pub trait UpperExp {
    fn fmt(&self, f: &mut Formatter) -> Result;
}
impl UpperExp for f32 {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_in_base(self, 'E')
    }
}
impl UpperExp for f64 {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_in_base(self, 'E')
    }
}
impl<T: UpperExp> UpperExp for &T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as UpperExp>::fmt(&**self, f)
    }
}
impl<T: UpperExp> UpperExp for &mut T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as UpperExp>::fmt(&**self, f)
    }
}
