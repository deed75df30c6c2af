//! The arithmetic operators on numbers and on references to them.

use crate::num::{Number, Signed};
use crate::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

impl<T: Number> Add<T> for T {
    type Output = T;
    fn add(self, other: T) -> T {
        self + other
    }
}
impl<T: Number> Add<&T> for T {
    type Output = T;
    fn add(self, other: &T) -> T {
        self + *other
    }
}
impl<T: Number> Add<T> for &T {
    type Output = T;
    fn add(self, other: T) -> T {
        *self + other
    }
}
impl<T: Number> Add<&T> for &T {
    type Output = T;
    fn add(self, other: &T) -> T {
        *self + *other
    }
}
impl<T: Number> AddAssign<T> for T {
    fn add_assign(&mut self, other: T) {
        *self += other;
    }
}
impl<T: Number> AddAssign<&T> for T {
    fn add_assign(&mut self, other: &T) {
        *self += *other;
    }
}

impl<T: Number> Sub<T> for T {
    type Output = T;
    fn sub(self, other: T) -> T {
        self - other
    }
}
impl<T: Number> Sub<&T> for T {
    type Output = T;
    fn sub(self, other: &T) -> T {
        self - *other
    }
}
impl<T: Number> Sub<T> for &T {
    type Output = T;
    fn sub(self, other: T) -> T {
        *self - other
    }
}
impl<T: Number> Sub<&T> for &T {
    type Output = T;
    fn sub(self, other: &T) -> T {
        *self - *other
    }
}
impl<T: Number> SubAssign<T> for T {
    fn sub_assign(&mut self, other: T) {
        *self -= other;
    }
}
impl<T: Number> SubAssign<&T> for T {
    fn sub_assign(&mut self, other: &T) {
        *self -= *other;
    }
}

impl<T: Number> Mul<T> for T {
    type Output = T;
    fn mul(self, other: T) -> T {
        self * other
    }
}
impl<T: Number> Mul<&T> for T {
    type Output = T;
    fn mul(self, other: &T) -> T {
        self * *other
    }
}
impl<T: Number> Mul<T> for &T {
    type Output = T;
    fn mul(self, other: T) -> T {
        *self * other
    }
}
impl<T: Number> Mul<&T> for &T {
    type Output = T;
    fn mul(self, other: &T) -> T {
        *self * *other
    }
}
impl<T: Number> MulAssign<T> for T {
    fn mul_assign(&mut self, other: T) {
        *self *= other;
    }
}
impl<T: Number> MulAssign<&T> for T {
    fn mul_assign(&mut self, other: &T) {
        *self *= *other;
    }
}

impl<T: Number> Div<T> for T {
    type Output = T;
    fn div(self, other: T) -> T {
        self / other
    }
}
impl<T: Number> Div<&T> for T {
    type Output = T;
    fn div(self, other: &T) -> T {
        self / *other
    }
}
impl<T: Number> Div<T> for &T {
    type Output = T;
    fn div(self, other: T) -> T {
        *self / other
    }
}
impl<T: Number> Div<&T> for &T {
    type Output = T;
    fn div(self, other: &T) -> T {
        *self / *other
    }
}
impl<T: Number> DivAssign<T> for T {
    fn div_assign(&mut self, other: T) {
        *self /= other;
    }
}
impl<T: Number> DivAssign<&T> for T {
    fn div_assign(&mut self, other: &T) {
        *self /= *other;
    }
}

impl<T: Number> Rem<T> for T {
    type Output = T;
    fn rem(self, other: T) -> T {
        self % other
    }
}
impl<T: Number> Rem<&T> for T {
    type Output = T;
    fn rem(self, other: &T) -> T {
        self % *other
    }
}
impl<T: Number> Rem<T> for &T {
    type Output = T;
    fn rem(self, other: T) -> T {
        *self % other
    }
}
impl<T: Number> Rem<&T> for &T {
    type Output = T;
    fn rem(self, other: &T) -> T {
        *self % *other
    }
}
impl<T: Number> RemAssign<T> for T {
    fn rem_assign(&mut self, other: T) {
        *self %= other;
    }
}
impl<T: Number> RemAssign<&T> for T {
    fn rem_assign(&mut self, other: &T) {
        *self %= *other;
    }
}

impl<T: Signed> Neg for T {
    type Output = T;
    fn neg(self) -> T {
        -self
    }
}
impl<T: Signed> Neg for &T {
    type Output = T;
    fn neg(self) -> T {
        -*self
    }
}
