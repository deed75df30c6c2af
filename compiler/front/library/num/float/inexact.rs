//! The methods whose precision std leaves open.

use crate::num::Float;
use crate::num::float::intrinsics;

impl<T: Float> T {
    pub fn powi(self, exponent: i32) -> T {
        intrinsics::powi(self, exponent)
    }
    pub fn powf(self, other: T) -> T {
        intrinsics::powf(self, other)
    }
    pub fn log(self, other: T) -> T {
        intrinsics::log(self, other)
    }
    pub fn hypot(self, other: T) -> T {
        intrinsics::hypot(self, other)
    }
    pub fn atan2(self, other: T) -> T {
        intrinsics::atan2(self, other)
    }
    pub fn exp(self) -> T {
        intrinsics::exp(self)
    }
    pub fn exp2(self) -> T {
        intrinsics::exp2(self)
    }
    pub fn exp_m1(self) -> T {
        intrinsics::exp_m1(self)
    }
    pub fn ln(self) -> T {
        intrinsics::ln(self)
    }
    pub fn ln_1p(self) -> T {
        intrinsics::ln_1p(self)
    }
    pub fn log2(self) -> T {
        intrinsics::log2(self)
    }
    pub fn log10(self) -> T {
        intrinsics::log10(self)
    }
    pub fn cbrt(self) -> T {
        intrinsics::cbrt(self)
    }
    pub fn sin(self) -> T {
        intrinsics::sin(self)
    }
    pub fn cos(self) -> T {
        intrinsics::cos(self)
    }
    pub fn tan(self) -> T {
        intrinsics::tan(self)
    }
    pub fn asin(self) -> T {
        intrinsics::asin(self)
    }
    pub fn acos(self) -> T {
        intrinsics::acos(self)
    }
    pub fn atan(self) -> T {
        intrinsics::atan(self)
    }
    pub fn sinh(self) -> T {
        intrinsics::sinh(self)
    }
    pub fn cosh(self) -> T {
        intrinsics::cosh(self)
    }
    pub fn tanh(self) -> T {
        intrinsics::tanh(self)
    }
    pub fn asinh(self) -> T {
        intrinsics::asinh(self)
    }
    pub fn acosh(self) -> T {
        intrinsics::acosh(self)
    }
    pub fn atanh(self) -> T {
        intrinsics::atanh(self)
    }
    pub fn to_degrees(self) -> T {
        intrinsics::to_degrees(self)
    }
    pub fn to_radians(self) -> T {
        intrinsics::to_radians(self)
    }
    pub fn sin_cos(self) -> (T, T) {
        (self.sin(), self.cos())
    }
}
