//! The wrapping, checked, saturating, overflowing and strict forms of the operators, and division.

use crate::intrinsics::{self, add_fits, is_signed, mul_fits, retype, sub_fits};
use crate::num::Integer;

impl<T: Integer> T {
    pub const MIN: T = intrinsics::min_value::<T>();
    pub const MAX: T = intrinsics::max_value::<T>();
    pub const BITS: u32 = intrinsics::bits::<T>();

    pub fn min_value() -> T {
        intrinsics::min_value::<T>()
    }
    pub fn max_value() -> T {
        intrinsics::max_value::<T>()
    }

    pub fn wrapping_add(self, other: T) -> T {
        intrinsics::wrapping_add(self, other)
    }
    pub fn wrapping_sub(self, other: T) -> T {
        intrinsics::wrapping_sub(self, other)
    }
    pub fn wrapping_mul(self, other: T) -> T {
        intrinsics::wrapping_mul(self, other)
    }
    pub fn wrapping_neg(self) -> T {
        intrinsics::wrapping_sub(0, self)
    }
    pub fn wrapping_div(self, other: T) -> T {
        if self.division_overflows(other) {
            self
        } else {
            self / other
        }
    }
    pub fn wrapping_rem(self, other: T) -> T {
        if self.division_overflows(other) {
            0
        } else {
            self % other
        }
    }
    pub fn wrapping_div_euclid(self, other: T) -> T {
        if self.division_overflows(other) {
            self
        } else {
            self.div_euclid(other)
        }
    }
    pub fn wrapping_rem_euclid(self, other: T) -> T {
        if self.division_overflows(other) {
            0
        } else {
            self.rem_euclid(other)
        }
    }

    pub fn checked_add(self, other: T) -> Option<T> {
        if add_fits(self, other) {
            Some(self + other)
        } else {
            None
        }
    }
    pub fn checked_sub(self, other: T) -> Option<T> {
        if sub_fits(self, other) {
            Some(self - other)
        } else {
            None
        }
    }
    pub fn checked_mul(self, other: T) -> Option<T> {
        if mul_fits(self, other) {
            Some(self * other)
        } else {
            None
        }
    }
    pub fn checked_neg(self) -> Option<T> {
        if sub_fits(0, self) {
            Some(self.wrapping_neg())
        } else {
            None
        }
    }
    pub fn checked_div(self, other: T) -> Option<T> {
        if self.can_divide(other) {
            Some(self / other)
        } else {
            None
        }
    }
    pub fn checked_rem(self, other: T) -> Option<T> {
        if self.can_divide(other) {
            Some(self % other)
        } else {
            None
        }
    }
    pub fn checked_div_euclid(self, other: T) -> Option<T> {
        if self.can_divide(other) {
            Some(self.div_euclid(other))
        } else {
            None
        }
    }
    pub fn checked_rem_euclid(self, other: T) -> Option<T> {
        if self.can_divide(other) {
            Some(self.rem_euclid(other))
        } else {
            None
        }
    }

    pub fn saturating_add(self, other: T) -> T {
        if add_fits(self, other) {
            self + other
        } else if is_signed::<T>() && other < 0 {
            T::MIN
        } else {
            T::MAX
        }
    }
    pub fn saturating_sub(self, other: T) -> T {
        if sub_fits(self, other) {
            self - other
        } else if is_signed::<T>() && other < 0 {
            T::MAX
        } else {
            T::MIN
        }
    }
    pub fn saturating_mul(self, other: T) -> T {
        if mul_fits(self, other) {
            self * other
        } else if is_signed::<T>() && (self < 0) != (other < 0) {
            T::MIN
        } else {
            T::MAX
        }
    }
    pub fn saturating_div(self, other: T) -> T {
        if self.division_overflows(other) {
            T::MAX
        } else {
            self / other
        }
    }

    pub fn overflowing_add(self, other: T) -> (T, bool) {
        (self.wrapping_add(other), !add_fits(self, other))
    }
    pub fn overflowing_sub(self, other: T) -> (T, bool) {
        (self.wrapping_sub(other), !sub_fits(self, other))
    }
    pub fn overflowing_mul(self, other: T) -> (T, bool) {
        (self.wrapping_mul(other), !mul_fits(self, other))
    }
    pub fn overflowing_neg(self) -> (T, bool) {
        (self.wrapping_neg(), !sub_fits(0, self))
    }
    pub fn overflowing_div(self, other: T) -> (T, bool) {
        (self.wrapping_div(other), self.division_overflows(other))
    }
    pub fn overflowing_rem(self, other: T) -> (T, bool) {
        (self.wrapping_rem(other), self.division_overflows(other))
    }
    pub fn overflowing_div_euclid(self, other: T) -> (T, bool) {
        (
            self.wrapping_div_euclid(other),
            self.division_overflows(other),
        )
    }
    pub fn overflowing_rem_euclid(self, other: T) -> (T, bool) {
        (
            self.wrapping_rem_euclid(other),
            self.division_overflows(other),
        )
    }

    pub fn strict_add(self, other: T) -> T {
        assert!(add_fits(self, other), "attempt to add with overflow");
        self + other
    }
    pub fn strict_sub(self, other: T) -> T {
        assert!(sub_fits(self, other), "attempt to subtract with overflow");
        self - other
    }
    pub fn strict_mul(self, other: T) -> T {
        assert!(mul_fits(self, other), "attempt to multiply with overflow");
        self * other
    }
    pub fn strict_neg(self) -> T {
        assert!(sub_fits(0, self), "attempt to negate with overflow");
        self.wrapping_neg()
    }

    pub fn strict_div(self, other: T) -> T {
        self.checked_div(other).unwrap()
    }
    pub fn strict_rem(self, other: T) -> T {
        self.checked_rem(other).unwrap()
    }
    pub fn strict_div_euclid(self, other: T) -> T {
        self.checked_div_euclid(other).unwrap()
    }
    pub fn strict_rem_euclid(self, other: T) -> T {
        self.checked_rem_euclid(other).unwrap()
    }
    pub fn strict_pow(self, count: u32) -> T {
        self.checked_pow(count).unwrap()
    }
    pub fn strict_shl(self, count: u32) -> T {
        self.checked_shl(count).unwrap()
    }
    pub fn strict_shr(self, count: u32) -> T {
        self.checked_shr(count).unwrap()
    }
    pub unsafe fn unchecked_add(self, other: T) -> T {
        if add_fits(self, other) {
            self + other
        } else {
            intrinsics::undefined("`unchecked_add` overflows")
        }
    }
    pub unsafe fn unchecked_sub(self, other: T) -> T {
        if sub_fits(self, other) {
            self - other
        } else {
            intrinsics::undefined("`unchecked_sub` overflows")
        }
    }
    pub unsafe fn unchecked_mul(self, other: T) -> T {
        if mul_fits(self, other) {
            self * other
        } else {
            intrinsics::undefined("`unchecked_mul` overflows")
        }
    }

    pub fn div_euclid(self, other: T) -> T {
        let quotient = self / other;
        if is_signed::<T>() && self % other < 0 {
            if other > 0 {
                quotient - 1
            } else {
                quotient + 1
            }
        } else {
            quotient
        }
    }
    pub fn rem_euclid(self, other: T) -> T {
        let remainder = self % other;
        if is_signed::<T>() && remainder < 0 {
            if other > 0 {
                remainder + other
            } else {
                remainder - other
            }
        } else {
            remainder
        }
    }

    pub fn abs_diff(self, other: T) -> T::Unsigned {
        if !is_signed::<T>() {
            (if self < other { other - self } else { self - other }) as T::Unsigned
        } else if self < other {
            other.wrapping_sub(self) as T::Unsigned
        } else {
            self.wrapping_sub(other) as T::Unsigned
        }
    }

    /// Rounds towards zero.
    pub fn midpoint(self, other: T) -> T {
        if T::BITS < 128 {
            return retype((retype::<T, i128>(self) + retype::<T, i128>(other)) / 2);
        }
        if !is_signed::<T>() {
            return if self < other { self + (other - self) / 2 } else { other + (self - other) / 2 };
        }
        let floor = (self & other) + ((self ^ other) >> 1u32);
        if floor < 0 {
            floor + ((self ^ other) & 1)
        } else {
            floor
        }
    }

    /// Whether this is `MIN / -1`.
    pub(crate) fn division_overflows(self, other: T) -> bool {
        is_signed::<T>() && self == T::MIN && other as i128 == -1
    }
    pub(crate) fn can_divide(self, other: T) -> bool {
        other != 0 && !self.division_overflows(other)
    }
}
