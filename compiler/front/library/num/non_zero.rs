//! Integers that are not zero.

use crate::num::{Integer, Unsigned, Widens};
use crate::ops::{Div, DivAssign, Rem, RemAssign};

#[derive(Clone, Copy, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct NonZero<T>(T);
pub type NonZeroI8 = NonZero<i8>;
pub type NonZeroI16 = NonZero<i16>;
pub type NonZeroI32 = NonZero<i32>;
pub type NonZeroI64 = NonZero<i64>;
pub type NonZeroI128 = NonZero<i128>;
pub type NonZeroIsize = NonZero<isize>;
pub type NonZeroU8 = NonZero<u8>;
pub type NonZeroU16 = NonZero<u16>;
pub type NonZeroU32 = NonZero<u32>;
pub type NonZeroU64 = NonZero<u64>;
pub type NonZeroU128 = NonZero<u128>;
pub type NonZeroUsize = NonZero<usize>;
impl<T: Integer> NonZero<T> {
    pub fn new(value: T) -> Option<NonZero<T>> {
        if value == 0 {
            None
        } else {
            Some(NonZero(value))
        }
    }
    pub fn get(self) -> T {
        self.0
    }
    pub fn leading_zeros(self) -> u32 {
        self.0.leading_zeros()
    }
    pub fn trailing_zeros(self) -> u32 {
        self.0.trailing_zeros()
    }
    pub fn ilog2(self) -> u32 {
        self.0.ilog2()
    }
}
impl<T: Integer> From<NonZero<T>> for T {
    fn from(value: NonZero<T>) -> T {
        value.0
    }
}
impl<T: Unsigned> Div<NonZero<T>> for T {
    type Output = T;
    fn div(self, other: NonZero<T>) -> T {
        self / other.0
    }
}
impl<T: Unsigned> Rem<NonZero<T>> for T {
    type Output = T;
    fn rem(self, other: NonZero<T>) -> T {
        self % other.0
    }
}
impl<T: Integer + Widens<U>, U: Integer> From<NonZero<T>> for NonZero<U> {
    fn from(value: NonZero<T>) -> NonZero<U> {
        NonZero(value.0 as U)
    }
}
impl<T: Unsigned> DivAssign<NonZero<T>> for T {
    fn div_assign(&mut self, other: NonZero<T>) {
        *self = *self / other.0;
    }
}
impl<T: Unsigned> RemAssign<NonZero<T>> for T {
    fn rem_assign(&mut self, other: NonZero<T>) {
        *self = *self % other.0;
    }
}
