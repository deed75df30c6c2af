//! The arithmetic operators on integers and on references to them.

use crate::num::{Integer, Signed};
use crate::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

impl<T: Integer> Add<T> for T {
    type Output = T;
    fn add(self, other: T) -> T {
        self + other
    }
}
impl<T: Integer> Add<&T> for T {
    type Output = T;
    fn add(self, other: &T) -> T {
        self + *other
    }
}
impl<T: Integer> Add<T> for &T {
    type Output = T;
    fn add(self, other: T) -> T {
        *self + other
    }
}
impl<T: Integer> Add<&T> for &T {
    type Output = T;
    fn add(self, other: &T) -> T {
        *self + *other
    }
}
impl<T: Integer> AddAssign<T> for T {
    fn add_assign(&mut self, other: T) {
        *self += other;
    }
}
impl<T: Integer> AddAssign<&T> for T {
    fn add_assign(&mut self, other: &T) {
        *self += *other;
    }
}

impl<T: Integer> Sub<T> for T {
    type Output = T;
    fn sub(self, other: T) -> T {
        self - other
    }
}
impl<T: Integer> Sub<&T> for T {
    type Output = T;
    fn sub(self, other: &T) -> T {
        self - *other
    }
}
impl<T: Integer> Sub<T> for &T {
    type Output = T;
    fn sub(self, other: T) -> T {
        *self - other
    }
}
impl<T: Integer> Sub<&T> for &T {
    type Output = T;
    fn sub(self, other: &T) -> T {
        *self - *other
    }
}
impl<T: Integer> SubAssign<T> for T {
    fn sub_assign(&mut self, other: T) {
        *self -= other;
    }
}
impl<T: Integer> SubAssign<&T> for T {
    fn sub_assign(&mut self, other: &T) {
        *self -= *other;
    }
}

impl<T: Integer> Mul<T> for T {
    type Output = T;
    fn mul(self, other: T) -> T {
        self * other
    }
}
impl<T: Integer> Mul<&T> for T {
    type Output = T;
    fn mul(self, other: &T) -> T {
        self * *other
    }
}
impl<T: Integer> Mul<T> for &T {
    type Output = T;
    fn mul(self, other: T) -> T {
        *self * other
    }
}
impl<T: Integer> Mul<&T> for &T {
    type Output = T;
    fn mul(self, other: &T) -> T {
        *self * *other
    }
}
impl<T: Integer> MulAssign<T> for T {
    fn mul_assign(&mut self, other: T) {
        *self *= other;
    }
}
impl<T: Integer> MulAssign<&T> for T {
    fn mul_assign(&mut self, other: &T) {
        *self *= *other;
    }
}

impl<T: Integer> Div<T> for T {
    type Output = T;
    fn div(self, other: T) -> T {
        self / other
    }
}
impl<T: Integer> Div<&T> for T {
    type Output = T;
    fn div(self, other: &T) -> T {
        self / *other
    }
}
impl<T: Integer> Div<T> for &T {
    type Output = T;
    fn div(self, other: T) -> T {
        *self / other
    }
}
impl<T: Integer> Div<&T> for &T {
    type Output = T;
    fn div(self, other: &T) -> T {
        *self / *other
    }
}
impl<T: Integer> DivAssign<T> for T {
    fn div_assign(&mut self, other: T) {
        *self /= other;
    }
}
impl<T: Integer> DivAssign<&T> for T {
    fn div_assign(&mut self, other: &T) {
        *self /= *other;
    }
}

impl<T: Integer> Rem<T> for T {
    type Output = T;
    fn rem(self, other: T) -> T {
        self % other
    }
}
impl<T: Integer> Rem<&T> for T {
    type Output = T;
    fn rem(self, other: &T) -> T {
        self % *other
    }
}
impl<T: Integer> Rem<T> for &T {
    type Output = T;
    fn rem(self, other: T) -> T {
        *self % other
    }
}
impl<T: Integer> Rem<&T> for &T {
    type Output = T;
    fn rem(self, other: &T) -> T {
        *self % *other
    }
}
impl<T: Integer> RemAssign<T> for T {
    fn rem_assign(&mut self, other: T) {
        *self %= other;
    }
}
impl<T: Integer> RemAssign<&T> for T {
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
