//! The bit operators on integers, on `bool` and on references to them.

use crate::num::Integer;
use crate::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, ShlAssign, Shr,
    ShrAssign,
};

impl<T: Integer> BitAnd<T> for T {
    type Output = T;
    fn bitand(self, other: T) -> T {
        self & other
    }
}
impl<T: Integer> BitAnd<&T> for T {
    type Output = T;
    fn bitand(self, other: &T) -> T {
        self & *other
    }
}
impl<T: Integer> BitAnd<T> for &T {
    type Output = T;
    fn bitand(self, other: T) -> T {
        *self & other
    }
}
impl<T: Integer> BitAnd<&T> for &T {
    type Output = T;
    fn bitand(self, other: &T) -> T {
        *self & *other
    }
}
impl<T: Integer> BitAndAssign<T> for T {
    fn bitand_assign(&mut self, other: T) {
        *self &= other;
    }
}
impl<T: Integer> BitAndAssign<&T> for T {
    fn bitand_assign(&mut self, other: &T) {
        *self &= *other;
    }
}

impl BitAnd<bool> for bool {
    type Output = bool;
    fn bitand(self, other: bool) -> bool {
        self & other
    }
}
impl BitAnd<&bool> for bool {
    type Output = bool;
    fn bitand(self, other: &bool) -> bool {
        self & *other
    }
}
impl BitAnd<bool> for &bool {
    type Output = bool;
    fn bitand(self, other: bool) -> bool {
        *self & other
    }
}
impl BitAnd<&bool> for &bool {
    type Output = bool;
    fn bitand(self, other: &bool) -> bool {
        *self & *other
    }
}
impl BitAndAssign<bool> for bool {
    fn bitand_assign(&mut self, other: bool) {
        *self &= other;
    }
}
impl BitAndAssign<&bool> for bool {
    fn bitand_assign(&mut self, other: &bool) {
        *self &= *other;
    }
}

impl<T: Integer> BitOr<T> for T {
    type Output = T;
    fn bitor(self, other: T) -> T {
        self | other
    }
}
impl<T: Integer> BitOr<&T> for T {
    type Output = T;
    fn bitor(self, other: &T) -> T {
        self | *other
    }
}
impl<T: Integer> BitOr<T> for &T {
    type Output = T;
    fn bitor(self, other: T) -> T {
        *self | other
    }
}
impl<T: Integer> BitOr<&T> for &T {
    type Output = T;
    fn bitor(self, other: &T) -> T {
        *self | *other
    }
}
impl<T: Integer> BitOrAssign<T> for T {
    fn bitor_assign(&mut self, other: T) {
        *self |= other;
    }
}
impl<T: Integer> BitOrAssign<&T> for T {
    fn bitor_assign(&mut self, other: &T) {
        *self |= *other;
    }
}

impl BitOr<bool> for bool {
    type Output = bool;
    fn bitor(self, other: bool) -> bool {
        self | other
    }
}
impl BitOr<&bool> for bool {
    type Output = bool;
    fn bitor(self, other: &bool) -> bool {
        self | *other
    }
}
impl BitOr<bool> for &bool {
    type Output = bool;
    fn bitor(self, other: bool) -> bool {
        *self | other
    }
}
impl BitOr<&bool> for &bool {
    type Output = bool;
    fn bitor(self, other: &bool) -> bool {
        *self | *other
    }
}
impl BitOrAssign<bool> for bool {
    fn bitor_assign(&mut self, other: bool) {
        *self |= other;
    }
}
impl BitOrAssign<&bool> for bool {
    fn bitor_assign(&mut self, other: &bool) {
        *self |= *other;
    }
}

impl<T: Integer> BitXor<T> for T {
    type Output = T;
    fn bitxor(self, other: T) -> T {
        self ^ other
    }
}
impl<T: Integer> BitXor<&T> for T {
    type Output = T;
    fn bitxor(self, other: &T) -> T {
        self ^ *other
    }
}
impl<T: Integer> BitXor<T> for &T {
    type Output = T;
    fn bitxor(self, other: T) -> T {
        *self ^ other
    }
}
impl<T: Integer> BitXor<&T> for &T {
    type Output = T;
    fn bitxor(self, other: &T) -> T {
        *self ^ *other
    }
}
impl<T: Integer> BitXorAssign<T> for T {
    fn bitxor_assign(&mut self, other: T) {
        *self ^= other;
    }
}
impl<T: Integer> BitXorAssign<&T> for T {
    fn bitxor_assign(&mut self, other: &T) {
        *self ^= *other;
    }
}

impl BitXor<bool> for bool {
    type Output = bool;
    fn bitxor(self, other: bool) -> bool {
        self ^ other
    }
}
impl BitXor<&bool> for bool {
    type Output = bool;
    fn bitxor(self, other: &bool) -> bool {
        self ^ *other
    }
}
impl BitXor<bool> for &bool {
    type Output = bool;
    fn bitxor(self, other: bool) -> bool {
        *self ^ other
    }
}
impl BitXor<&bool> for &bool {
    type Output = bool;
    fn bitxor(self, other: &bool) -> bool {
        *self ^ *other
    }
}
impl BitXorAssign<bool> for bool {
    fn bitxor_assign(&mut self, other: bool) {
        *self ^= other;
    }
}
impl BitXorAssign<&bool> for bool {
    fn bitxor_assign(&mut self, other: &bool) {
        *self ^= *other;
    }
}

impl<T: Integer, U: Integer> Shl<U> for T {
    type Output = T;
    fn shl(self, other: U) -> T {
        self << other
    }
}
impl<T: Integer, U: Integer> Shl<&U> for T {
    type Output = T;
    fn shl(self, other: &U) -> T {
        self << *other
    }
}
impl<T: Integer, U: Integer> Shl<U> for &T {
    type Output = T;
    fn shl(self, other: U) -> T {
        *self << other
    }
}
impl<T: Integer, U: Integer> Shl<&U> for &T {
    type Output = T;
    fn shl(self, other: &U) -> T {
        *self << *other
    }
}
impl<T: Integer, U: Integer> ShlAssign<U> for T {
    fn shl_assign(&mut self, other: U) {
        *self <<= other;
    }
}
impl<T: Integer, U: Integer> ShlAssign<&U> for T {
    fn shl_assign(&mut self, other: &U) {
        *self <<= *other;
    }
}

impl<T: Integer, U: Integer> Shr<U> for T {
    type Output = T;
    fn shr(self, other: U) -> T {
        self >> other
    }
}
impl<T: Integer, U: Integer> Shr<&U> for T {
    type Output = T;
    fn shr(self, other: &U) -> T {
        self >> *other
    }
}
impl<T: Integer, U: Integer> Shr<U> for &T {
    type Output = T;
    fn shr(self, other: U) -> T {
        *self >> other
    }
}
impl<T: Integer, U: Integer> Shr<&U> for &T {
    type Output = T;
    fn shr(self, other: &U) -> T {
        *self >> *other
    }
}
impl<T: Integer, U: Integer> ShrAssign<U> for T {
    fn shr_assign(&mut self, other: U) {
        *self >>= other;
    }
}
impl<T: Integer, U: Integer> ShrAssign<&U> for T {
    fn shr_assign(&mut self, other: &U) {
        *self >>= *other;
    }
}

impl<T: Integer> Not for T {
    type Output = T;
    fn not(self) -> T {
        !self
    }
}
impl<T: Integer> Not for &T {
    type Output = T;
    fn not(self) -> T {
        !*self
    }
}

impl Not for bool {
    type Output = bool;
    fn not(self) -> bool {
        !self
    }
}
impl Not for &bool {
    type Output = bool;
    fn not(self) -> bool {
        !*self
    }
}
