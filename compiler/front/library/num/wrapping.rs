//! `Wrapping`, whose operators wrap in every mode.

use crate::fmt::{self, Display, Formatter};
use crate::iter::{Product, Sum};
use crate::num::Integer;
use crate::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Div, DivAssign,
    Mul, MulAssign, Neg, Not, Rem, RemAssign, Shl, ShlAssign, Shr, ShrAssign, Sub, SubAssign,
};

#[derive(Clone, Copy, Default, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wrapping<T>(pub T);

impl<T: Display> Display for Wrapping<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        <T as Display>::fmt(&self.0, f)
    }
}
impl<T: Integer> Sum for Wrapping<T> {
    fn sum<I: Iterator<Item = Self>>(items: I) -> Self {
        Wrapping(items.fold(0, |total: T, item| total.wrapping_add(item.0)))
    }
}
impl<T: Integer> Product for Wrapping<T> {
    fn product<I: Iterator<Item = Self>>(items: I) -> Self {
        Wrapping(items.fold(1, |total: T, item| total.wrapping_mul(item.0)))
    }
}

impl<T: Integer> Neg for Wrapping<T> {
    type Output = Self;
    fn neg(self) -> Self {
        Wrapping(self.0.wrapping_neg())
    }
}
impl<T: Integer> Not for Wrapping<T> {
    type Output = Self;
    fn not(self) -> Self {
        Wrapping(!self.0)
    }
}

impl<T: Integer> Add for Wrapping<T> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Wrapping(self.0.wrapping_add(other.0))
    }
}
impl<T: Integer> AddAssign for Wrapping<T> {
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}
impl<T: Integer> AddAssign<T> for Wrapping<T> {
    fn add_assign(&mut self, other: T) {
        self.0 = self.0.wrapping_add(other);
    }
}

impl<T: Integer> Sub for Wrapping<T> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Wrapping(self.0.wrapping_sub(other.0))
    }
}
impl<T: Integer> SubAssign for Wrapping<T> {
    fn sub_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_sub(other.0);
    }
}
impl<T: Integer> SubAssign<T> for Wrapping<T> {
    fn sub_assign(&mut self, other: T) {
        self.0 = self.0.wrapping_sub(other);
    }
}

impl<T: Integer> Mul for Wrapping<T> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Wrapping(self.0.wrapping_mul(other.0))
    }
}
impl<T: Integer> MulAssign for Wrapping<T> {
    fn mul_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_mul(other.0);
    }
}
impl<T: Integer> MulAssign<T> for Wrapping<T> {
    fn mul_assign(&mut self, other: T) {
        self.0 = self.0.wrapping_mul(other);
    }
}

impl<T: Integer> Div for Wrapping<T> {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        Wrapping(self.0.wrapping_div(other.0))
    }
}
impl<T: Integer> DivAssign for Wrapping<T> {
    fn div_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_div(other.0);
    }
}
impl<T: Integer> DivAssign<T> for Wrapping<T> {
    fn div_assign(&mut self, other: T) {
        self.0 = self.0.wrapping_div(other);
    }
}

impl<T: Integer> Rem for Wrapping<T> {
    type Output = Self;
    fn rem(self, other: Self) -> Self {
        Wrapping(self.0.wrapping_rem(other.0))
    }
}
impl<T: Integer> RemAssign for Wrapping<T> {
    fn rem_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_rem(other.0);
    }
}
impl<T: Integer> RemAssign<T> for Wrapping<T> {
    fn rem_assign(&mut self, other: T) {
        self.0 = self.0.wrapping_rem(other);
    }
}

impl<T: Integer> BitAnd for Wrapping<T> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Wrapping(self.0 & other.0)
    }
}
impl<T: Integer> BitAndAssign for Wrapping<T> {
    fn bitand_assign(&mut self, other: Self) {
        self.0 = self.0 & other.0;
    }
}
impl<T: Integer> BitAndAssign<T> for Wrapping<T> {
    fn bitand_assign(&mut self, other: T) {
        self.0 = self.0 & other;
    }
}

impl<T: Integer> BitOr for Wrapping<T> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Wrapping(self.0 | other.0)
    }
}
impl<T: Integer> BitOrAssign for Wrapping<T> {
    fn bitor_assign(&mut self, other: Self) {
        self.0 = self.0 | other.0;
    }
}
impl<T: Integer> BitOrAssign<T> for Wrapping<T> {
    fn bitor_assign(&mut self, other: T) {
        self.0 = self.0 | other;
    }
}

impl<T: Integer> BitXor for Wrapping<T> {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        Wrapping(self.0 ^ other.0)
    }
}
impl<T: Integer> BitXorAssign for Wrapping<T> {
    fn bitxor_assign(&mut self, other: Self) {
        self.0 = self.0 ^ other.0;
    }
}
impl<T: Integer> BitXorAssign<T> for Wrapping<T> {
    fn bitxor_assign(&mut self, other: T) {
        self.0 = self.0 ^ other;
    }
}

impl<T: Integer> Shl<usize> for Wrapping<T> {
    type Output = Self;
    fn shl(self, distance: usize) -> Self {
        Wrapping(self.0.wrapping_shl(distance as u32))
    }
}
impl<T: Integer> ShlAssign<usize> for Wrapping<T> {
    fn shl_assign(&mut self, distance: usize) {
        self.0 = self.0.wrapping_shl(distance as u32);
    }
}

impl<T: Integer> Shr<usize> for Wrapping<T> {
    type Output = Self;
    fn shr(self, distance: usize) -> Self {
        Wrapping(self.0.wrapping_shr(distance as u32))
    }
}
impl<T: Integer> ShrAssign<usize> for Wrapping<T> {
    fn shr_assign(&mut self, distance: usize) {
        self.0 = self.0.wrapping_shr(distance as u32);
    }
}
