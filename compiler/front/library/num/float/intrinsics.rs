//! The operations on floats that the mapping translates itself. Each is a method of std's, unless it says otherwise.

use crate::num::Float;

extern "rust2bils" {
    pub fn is_nan<T: Float>(value: T) -> bool;
    pub fn abs<T: Float>(value: T) -> T;
    pub fn sqrt<T: Float>(value: T) -> T;
    pub fn floor<T: Float>(value: T) -> T;
    pub fn ceil<T: Float>(value: T) -> T;
    pub fn trunc<T: Float>(value: T) -> T;
    pub fn round<T: Float>(value: T) -> T;
    pub fn round_ties_even<T: Float>(value: T) -> T;
    pub fn mul_add<T: Float>(a: T, b: T, c: T) -> T;

    /// The float nearest to `digits * 10^exponent`. The digits may be too many for their type.
    pub fn decimal<T: Float>(digits: u128, exponent: i128) -> T;
    /// `number * 10 + digit`, however large that is.
    pub fn with_digit(number: u128, digit: u8) -> u128;
    /// `{:.precision$}`, or `{}` if the precision is negative.
    pub fn plain_text<T: Float>(value: T, precision: i32) -> [u8];
    /// The same for `{:e}`.
    pub fn scientific_text<T: Float>(value: T, precision: i32) -> [u8];

    // std leaves the precision of these open.
    pub fn powi<T: Float>(value: T, exponent: i32) -> T;
    pub fn powf<T: Float>(a: T, b: T) -> T;
    pub fn log<T: Float>(a: T, b: T) -> T;
    pub fn hypot<T: Float>(a: T, b: T) -> T;
    pub fn atan2<T: Float>(a: T, b: T) -> T;
    pub fn exp<T: Float>(value: T) -> T;
    pub fn exp2<T: Float>(value: T) -> T;
    pub fn exp_m1<T: Float>(value: T) -> T;
    pub fn ln<T: Float>(value: T) -> T;
    pub fn ln_1p<T: Float>(value: T) -> T;
    pub fn log2<T: Float>(value: T) -> T;
    pub fn log10<T: Float>(value: T) -> T;
    pub fn cbrt<T: Float>(value: T) -> T;
    pub fn sin<T: Float>(value: T) -> T;
    pub fn cos<T: Float>(value: T) -> T;
    pub fn tan<T: Float>(value: T) -> T;
    pub fn asin<T: Float>(value: T) -> T;
    pub fn acos<T: Float>(value: T) -> T;
    pub fn atan<T: Float>(value: T) -> T;
    pub fn sinh<T: Float>(value: T) -> T;
    pub fn cosh<T: Float>(value: T) -> T;
    pub fn tanh<T: Float>(value: T) -> T;
    pub fn asinh<T: Float>(value: T) -> T;
    pub fn acosh<T: Float>(value: T) -> T;
    pub fn atanh<T: Float>(value: T) -> T;
    pub fn to_degrees<T: Float>(value: T) -> T;
    pub fn to_radians<T: Float>(value: T) -> T;
}
