//! `f32` and `f64`. Their methods are written once, for any `T: Float`.
//!
//! All NaNs are one value here. Rust does not say which sign and payload an operation gives a NaN, so whatever
//! looks at those makes an open choice.

mod bits;
mod inexact;
mod intrinsics;
pub(crate) mod parse;
pub(crate) mod text;

use crate::cmp::Ordering;
use crate::intrinsics::{open_choice, undefined};
use crate::num::{Integer, Number, Signed, Unsigned};
use crate::ops::Neg;

pub trait Float: Number {
    type Bits: Unsigned;
    /// The integer that stands for a float: its bits if it is positive, and else `-1` less those of its magnitude.
    type Rank: Signed;
    const FRACTION_BITS: u32;
    const LARGEST: Self;
    const LEAST_NORMAL: Self;
    const UNBOUNDED: Self = 1.0 / 0.0;
    const NO_NUMBER: Self = 0.0 / 0.0;
}

impl Float for f32 {
    type Bits = u32;
    type Rank = i32;
    const FRACTION_BITS: u32 = 23;
    const LARGEST: f32 = f32::MAX;
    const LEAST_NORMAL: f32 = f32::MIN_POSITIVE;
}
impl Float for f64 {
    type Bits = u64;
    type Rank = i64;
    const FRACTION_BITS: u32 = 52;
    const LARGEST: f64 = f64::MAX;
    const LEAST_NORMAL: f64 = f64::MIN_POSITIVE;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FpCategory {
    Nan,
    Infinite,
    Zero,
    Subnormal,
    Normal,
}

impl<T: Float> T {
    pub fn is_nan(self) -> bool {
        intrinsics::is_nan(self)
    }
    pub fn is_infinite(self) -> bool {
        self.abs() == T::UNBOUNDED
    }
    pub fn is_finite(self) -> bool {
        self.abs() < T::UNBOUNDED
    }
    pub fn is_normal(self) -> bool {
        self.abs() >= T::LEAST_NORMAL && self.is_finite()
    }
    pub fn is_subnormal(self) -> bool {
        self.abs() < T::LEAST_NORMAL && self != 0.0
    }
    pub fn classify(self) -> FpCategory {
        if self.is_nan() {
            FpCategory::Nan
        } else if self.is_infinite() {
            FpCategory::Infinite
        } else if self == 0.0 {
            FpCategory::Zero
        } else if self.is_subnormal() {
            FpCategory::Subnormal
        } else {
            FpCategory::Normal
        }
    }

    pub fn abs(self) -> T {
        intrinsics::abs(self)
    }
    pub fn signum(self) -> T {
        if self.is_nan() {
            self
        } else if self.has_minus() {
            -1.0
        } else {
            1.0
        }
    }
    pub fn copysign(self, sign: T) -> T {
        if sign.is_sign_negative() { -self.abs() } else { self.abs() }
    }

    pub fn floor(self) -> T {
        intrinsics::floor(self)
    }
    pub fn ceil(self) -> T {
        intrinsics::ceil(self)
    }
    pub fn trunc(self) -> T {
        intrinsics::trunc(self)
    }
    pub fn round(self) -> T {
        intrinsics::round(self)
    }
    pub fn round_ties_even(self) -> T {
        intrinsics::round_ties_even(self)
    }
    pub fn fract(self) -> T {
        self - self.trunc()
    }
    pub unsafe fn to_int_unchecked<I: Integer>(self) -> I {
        // Half of the first integer past the type is a power of two, and so is a float.
        let limit = (I::MAX / 2 + 1) as T * 2.0;
        if !(self.trunc() >= I::MIN as T && self < limit) {
            undefined("`to_int_unchecked` of a float that does not fit");
        }
        self as I
    }

    pub fn sqrt(self) -> T {
        intrinsics::sqrt(self)
    }
    pub fn mul_add(self, factor: T, addend: T) -> T {
        intrinsics::mul_add(self, factor, addend)
    }
    pub fn recip(self) -> T {
        1.0 / self
    }
    pub fn div_euclid(self, divisor: T) -> T {
        let whole = (self / divisor).trunc();
        if self % divisor < 0.0 { whole - divisor.signum() } else { whole }
    }
    pub fn rem_euclid(self, divisor: T) -> T {
        let rest = self % divisor;
        if rest < 0.0 { rest + divisor.abs() } else { rest }
    }
    pub fn midpoint(self, other: T) -> T {
        let sum = self + other;
        if sum.is_infinite() { self / 2.0 + other / 2.0 } else { sum / 2.0 }
    }

    pub fn max(self, other: T) -> T {
        if self.is_nan() || self < other || self.yields_to(other) { other } else { self }
    }
    pub fn min(self, other: T) -> T {
        if self.is_nan() || self > other || self.yields_to(other) { other } else { self }
    }
    /// Whether these are the two zeros, and `max` or `min` takes the second.
    fn yields_to(self, other: T) -> bool {
        self == other
            && self.has_minus() != other.has_minus()
            && open_choice("which of `0.0` and `-0.0` is their `max` or `min`")
    }
    pub fn clamp(self, min: T, max: T) -> T {
        assert!(min <= max, "min > max, or either was NaN");
        if self < min {
            min
        } else if self > max {
            max
        } else {
            self
        }
    }
}

fn partial_order<T: Float>(a: T, b: T) -> Option<Ordering> {
    if a < b {
        Some(Ordering::Less)
    } else if a > b {
        Some(Ordering::Greater)
    } else if a == b {
        Some(Ordering::Equal)
    } else {
        None
    }
}

impl PartialOrd for f32 {
    fn partial_cmp(&self, other: &f32) -> Option<Ordering> {
        partial_order(*self, *other)
    }
}
impl PartialOrd for f64 {
    fn partial_cmp(&self, other: &f64) -> Option<Ordering> {
        partial_order(*self, *other)
    }
}

impl Neg for f32 {
    type Output = f32;
    fn neg(self) -> f32 {
        -self
    }
}
impl Neg for &f32 {
    type Output = f32;
    fn neg(self) -> f32 {
        -*self
    }
}

impl Neg for f64 {
    type Output = f64;
    fn neg(self) -> f64 {
        -self
    }
}
impl Neg for &f64 {
    type Output = f64;
    fn neg(self) -> f64 {
        -*self
    }
}
