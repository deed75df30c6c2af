//! Integers that are not zero.

use crate::fmt::{self, Debug, Display, Formatter};
use crate::intrinsics::undefined;
use crate::num::{Integer, Signed, TryFromIntError, Unsigned, Widens};
use crate::ops::{BitOr, BitOrAssign, Div, DivAssign, Neg, Rem, RemAssign};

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
    pub const BITS: u32 = T::BITS;
    pub const MIN: Self = NonZero(if T::MIN == 0 { 1 } else { T::MIN });
    pub const MAX: Self = NonZero(T::MAX);

    pub unsafe fn new_unchecked(value: T) -> NonZero<T> {
        if value == 0 {
            undefined("`NonZero::new_unchecked` is given zero")
        }
        NonZero(value)
    }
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
    pub fn count_ones(self) -> NonZero<u32> {
        NonZero(self.0.count_ones())
    }
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        Some(NonZero(self.0.checked_mul(other.0)?))
    }
    pub fn saturating_mul(self, other: Self) -> Self {
        NonZero(self.0.saturating_mul(other.0))
    }
    pub fn checked_pow(self, exponent: u32) -> Option<Self> {
        Some(NonZero(self.0.checked_pow(exponent)?))
    }
    pub fn saturating_pow(self, exponent: u32) -> Self {
        NonZero(self.0.saturating_pow(exponent))
    }
}

impl<T: Unsigned> NonZero<T> {
    pub fn checked_add(self, other: T) -> Option<Self> {
        Some(NonZero(self.0.checked_add(other)?))
    }
    pub fn saturating_add(self, other: T) -> Self {
        NonZero(self.0.saturating_add(other))
    }
    pub fn checked_next_power_of_two(self) -> Option<Self> {
        Some(NonZero(self.0.checked_next_power_of_two()?))
    }
    pub fn is_power_of_two(self) -> bool {
        self.0.is_power_of_two()
    }
    pub fn ilog2(self) -> u32 {
        self.0.ilog2()
    }
    pub fn ilog10(self) -> u32 {
        self.0.ilog10()
    }
    pub fn isqrt(self) -> Self {
        NonZero(self.0.isqrt())
    }
    pub fn midpoint(self, other: Self) -> Self {
        NonZero(self.0.midpoint(other.0))
    }
    pub fn div_ceil(self, other: Self) -> Self {
        NonZero(self.0.div_ceil(other.0))
    }
    pub fn cast_signed(self) -> NonZero<T::Signed> {
        NonZero(self.0.cast_signed())
    }
}

impl<T: Signed> NonZero<T> {
    pub fn abs(self) -> Self {
        NonZero(self.0.abs())
    }
    pub fn checked_abs(self) -> Option<Self> {
        Some(NonZero(self.0.checked_abs()?))
    }
    pub fn overflowing_abs(self) -> (Self, bool) {
        let (value, overflows) = self.0.overflowing_abs();
        (NonZero(value), overflows)
    }
    pub fn saturating_abs(self) -> Self {
        NonZero(self.0.saturating_abs())
    }
    pub fn wrapping_abs(self) -> Self {
        NonZero(self.0.wrapping_abs())
    }
    pub fn unsigned_abs(self) -> NonZero<T::Unsigned> {
        NonZero(self.0.unsigned_abs())
    }
    pub fn checked_neg(self) -> Option<Self> {
        Some(NonZero(self.0.checked_neg()?))
    }
    pub fn overflowing_neg(self) -> (Self, bool) {
        let (value, overflows) = self.0.overflowing_neg();
        (NonZero(value), overflows)
    }
    pub fn saturating_neg(self) -> Self {
        NonZero(self.0.saturating_neg())
    }
    pub fn wrapping_neg(self) -> Self {
        NonZero(self.0.wrapping_neg())
    }
    pub fn is_positive(self) -> bool {
        self.0.is_positive()
    }
    pub fn is_negative(self) -> bool {
        self.0.is_negative()
    }
    pub fn cast_unsigned(self) -> NonZero<T::Unsigned> {
        NonZero(self.0.cast_unsigned())
    }
}

impl<T: Integer + Widens<U>, U: Integer> From<NonZero<T>> for NonZero<U> {
    fn from(value: NonZero<T>) -> Self {
        NonZero(value.0 as U)
    }
}
impl<T: Integer> TryFrom<T> for NonZero<T> {
    type Error = TryFromIntError;
    fn try_from(value: T) -> Result<Self, TryFromIntError> {
        NonZero::new(value).ok_or(TryFromIntError(()))
    }
}
impl<T: Integer, U: Integer> TryFrom<NonZero<T>> for NonZero<U> {
    type Error = TryFromIntError;
    fn try_from(value: NonZero<T>) -> Result<Self, TryFromIntError> {
        Ok(NonZero(<U as TryFrom<T>>::try_from(value.0)?))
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
impl<T: Unsigned> DivAssign<NonZero<T>> for T {
    fn div_assign(&mut self, other: NonZero<T>) {
        *self /= other.0;
    }
}
impl<T: Unsigned> RemAssign<NonZero<T>> for T {
    fn rem_assign(&mut self, other: NonZero<T>) {
        *self %= other.0;
    }
}

impl<T: Integer> BitOr<NonZero<T>> for NonZero<T> {
    type Output = NonZero<T>;
    fn bitor(self, other: NonZero<T>) -> NonZero<T> {
        NonZero(self.0 | other.0)
    }
}
impl<T: Integer> BitOr<T> for NonZero<T> {
    type Output = NonZero<T>;
    fn bitor(self, other: T) -> NonZero<T> {
        NonZero(self.0 | other)
    }
}
impl<T: Integer> BitOr<NonZero<T>> for T {
    type Output = NonZero<T>;
    fn bitor(self, other: NonZero<T>) -> NonZero<T> {
        NonZero(self | other.0)
    }
}
impl<T: Integer> BitOrAssign<NonZero<T>> for NonZero<T> {
    fn bitor_assign(&mut self, other: NonZero<T>) {
        self.0 |= other.0;
    }
}
impl<T: Integer> BitOrAssign<T> for NonZero<T> {
    fn bitor_assign(&mut self, other: T) {
        self.0 |= other;
    }
}
impl<T: Signed> Neg for NonZero<T> {
    type Output = NonZero<T>;
    fn neg(self) -> NonZero<T> {
        NonZero(-self.0)
    }
}

impl<T: Integer> Display for NonZero<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        <T as Display>::fmt(&self.0, f)
    }
}
impl<T: Integer> Debug for NonZero<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        <T as Debug>::fmt(&self.0, f)
    }
}
