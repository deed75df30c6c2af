//! `Saturating`, whose operators stop at the limits in every mode.

use crate::num::Integer;
use crate::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Sub, SubAssign};

#[derive(Clone, Copy, Default, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct Saturating<T>(pub T);
impl<T: Integer> Add for Saturating<T> {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Saturating(self.0.saturating_add(other.0))
    }
}
impl<T: Integer> AddAssign for Saturating<T> {
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.saturating_add(other.0);
    }
}
impl<T: Integer> AddAssign<T> for Saturating<T> {
    fn add_assign(&mut self, other: T) {
        self.0 = self.0.saturating_add(other);
    }
}
impl<T: Integer> Sub for Saturating<T> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Saturating(self.0.saturating_sub(other.0))
    }
}
impl<T: Integer> SubAssign for Saturating<T> {
    fn sub_assign(&mut self, other: Self) {
        self.0 = self.0.saturating_sub(other.0);
    }
}
impl<T: Integer> SubAssign<T> for Saturating<T> {
    fn sub_assign(&mut self, other: T) {
        self.0 = self.0.saturating_sub(other);
    }
}
impl<T: Integer> Mul for Saturating<T> {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Saturating(self.0.saturating_mul(other.0))
    }
}
impl<T: Integer> MulAssign for Saturating<T> {
    fn mul_assign(&mut self, other: Self) {
        self.0 = self.0.saturating_mul(other.0);
    }
}
impl<T: Integer> MulAssign<T> for Saturating<T> {
    fn mul_assign(&mut self, other: T) {
        self.0 = self.0.saturating_mul(other);
    }
}
impl<T: Integer> Div for Saturating<T> {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        Saturating(self.0.saturating_div(other.0))
    }
}
impl<T: Integer> DivAssign for Saturating<T> {
    fn div_assign(&mut self, other: Self) {
        self.0 = self.0.saturating_div(other.0);
    }
}
impl<T: Integer> DivAssign<T> for Saturating<T> {
    fn div_assign(&mut self, other: T) {
        self.0 = self.0.saturating_div(other);
    }
}
