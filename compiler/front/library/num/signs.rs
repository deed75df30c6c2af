//! The methods that only the signed, or only the unsigned, integers have.

use crate::num::{Signed, Unsigned};

impl<T: Signed> T {
    pub fn abs(self) -> T {
        if self < 0 { -self } else { self }
    }
    pub fn wrapping_abs(self) -> T {
        if self < 0 { self.wrapping_neg() } else { self }
    }
    pub fn checked_abs(self) -> Option<T> {
        if self < 0 {
            self.checked_neg()
        } else {
            Some(self)
        }
    }
    pub fn saturating_abs(self) -> T {
        if self < 0 {
            self.saturating_neg()
        } else {
            self
        }
    }
    pub fn overflowing_abs(self) -> (T, bool) {
        (self.wrapping_abs(), self == T::MIN)
    }
    pub fn unsigned_abs(self) -> T::Unsigned {
        self.wrapping_abs() as T::Unsigned
    }
    pub fn saturating_neg(self) -> T {
        if self == T::MIN { T::MAX } else { -self }
    }

    pub fn signum(self) -> T {
        if self < 0 {
            -1
        } else if self == 0 {
            0
        } else {
            1
        }
    }
    pub fn is_positive(self) -> bool {
        self > 0
    }
    pub fn is_negative(self) -> bool {
        self < 0
    }
    pub fn strict_abs(self) -> T {
        if self < 0 { self.strict_neg() } else { self }
    }
    pub fn overflowing_add_unsigned(self, other: T::Unsigned) -> (T, bool) {
        (
            self.wrapping_add(other as T),
            self.checked_add_unsigned(other).is_none(),
        )
    }
    pub fn strict_add_unsigned(self, other: T::Unsigned) -> T {
        self.checked_add_unsigned(other).unwrap()
    }
    pub fn overflowing_sub_unsigned(self, other: T::Unsigned) -> (T, bool) {
        (
            self.wrapping_sub(other as T),
            self.checked_sub_unsigned(other).is_none(),
        )
    }
    pub fn strict_sub_unsigned(self, other: T::Unsigned) -> T {
        self.checked_sub_unsigned(other).unwrap()
    }
    pub fn cast_unsigned(self) -> T::Unsigned {
        self as T::Unsigned
    }

    pub fn wrapping_add_unsigned(self, other: T::Unsigned) -> T {
        self.wrapping_add(other as T)
    }
    pub fn wrapping_sub_unsigned(self, other: T::Unsigned) -> T {
        self.wrapping_sub(other as T)
    }
    pub fn checked_add_unsigned(self, other: T::Unsigned) -> Option<T> {
        let sum = self.wrapping_add(other as T);
        if sum >= self { Some(sum) } else { None }
    }
    pub fn checked_sub_unsigned(self, other: T::Unsigned) -> Option<T> {
        let difference = self.wrapping_sub(other as T);
        if difference <= self {
            Some(difference)
        } else {
            None
        }
    }
    pub fn saturating_add_unsigned(self, other: T::Unsigned) -> T {
        self.checked_add_unsigned(other).unwrap_or(T::MAX)
    }
    pub fn saturating_sub_unsigned(self, other: T::Unsigned) -> T {
        self.checked_sub_unsigned(other).unwrap_or(T::MIN)
    }
}

impl<T: Unsigned> T {
    pub fn cast_signed(self) -> T::Signed {
        self as T::Signed
    }

    pub fn carrying_add(self, other: T, carry: bool) -> (T, bool) {
        let (sum, first) = self.overflowing_add(other);
        let (sum, second) = sum.overflowing_add(T::from(carry));
        (sum, first || second)
    }
    pub fn borrowing_sub(self, other: T, borrow: bool) -> (T, bool) {
        let (rest, first) = self.overflowing_sub(other);
        let (rest, second) = rest.overflowing_sub(T::from(borrow));
        (rest, first || second)
    }
    pub fn carrying_mul(self, other: T, carry: T) -> (T, T) {
        self.carrying_mul_add(other, carry, 0)
    }
    pub fn carrying_mul_add(self, other: T, carry: T, addend: T) -> (T, T) {
        if T::BITS <= 64 {
            let whole = self as u128 * other as u128 + carry as u128 + addend as u128;
            return (whole as T, (whole >> T::BITS) as T);
        }
        // Long multiplication with two digits of 64 bits.
        let digits = |value: T| (value as u64, (value as u128 >> 64) as u64);
        let ((a0, a1), (b0, b1)) = (digits(self), digits(other));
        let ((c0, c1), (d0, d1)) = (digits(carry), digits(addend));
        let step = |a: u64, b: u64, c: u64, d: u64| a as u128 * b as u128 + c as u128 + d as u128;
        let first = step(a0, b0, c0, d0);
        let across = step(a1, b0, c1, (first >> 64) as u64);
        let second = step(a0, b1, d1, across as u64);
        let high = step(a1, b1, (across >> 64) as u64, (second >> 64) as u64);
        ((second << 64 | first as u64 as u128) as T, high as T)
    }
    pub fn checked_signed_diff(self, other: T) -> Option<T::Signed> {
        let difference = self.wrapping_sub(other) as T::Signed;
        if (difference < 0) == (self < other) {
            Some(difference)
        } else {
            None
        }
    }
    pub fn overflowing_add_signed(self, other: T::Signed) -> (T, bool) {
        (
            self.wrapping_add(other as T),
            self.checked_add_signed(other).is_none(),
        )
    }
    pub fn strict_add_signed(self, other: T::Signed) -> T {
        self.checked_add_signed(other).unwrap()
    }
    pub fn overflowing_sub_signed(self, other: T::Signed) -> (T, bool) {
        (
            self.wrapping_sub(other as T),
            self.checked_sub_signed(other).is_none(),
        )
    }
    pub fn strict_sub_signed(self, other: T::Signed) -> T {
        self.checked_sub_signed(other).unwrap()
    }
    pub fn div_ceil(self, other: T) -> T {
        let quotient = self / other;
        if self % other > 0 {
            quotient + 1
        } else {
            quotient
        }
    }
    pub fn is_multiple_of(self, other: T) -> bool {
        if other == 0 {
            self == 0
        } else {
            self % other == 0
        }
    }
    pub fn next_multiple_of(self, other: T) -> T {
        let remainder = self % other;
        if remainder == 0 {
            self
        } else {
            self + (other - remainder)
        }
    }
    pub fn checked_next_multiple_of(self, other: T) -> Option<T> {
        let remainder = self.checked_rem(other)?;
        if remainder == 0 {
            Some(self)
        } else {
            self.checked_add(other - remainder)
        }
    }

    pub fn is_power_of_two(self) -> bool {
        self.count_ones() == 1
    }
    pub fn next_power_of_two(self) -> T {
        self.below_next_power_of_two() + 1
    }
    pub fn checked_next_power_of_two(self) -> Option<T> {
        self.below_next_power_of_two().checked_add(1)
    }
    fn below_next_power_of_two(self) -> T {
        if self <= 1 {
            0
        } else {
            T::MAX >> (self - 1).leading_zeros()
        }
    }

    pub fn wrapping_add_signed(self, other: T::Signed) -> T {
        self.wrapping_add(other as T)
    }
    pub fn wrapping_sub_signed(self, other: T::Signed) -> T {
        self.wrapping_sub(other as T)
    }
    pub fn checked_add_signed(self, other: T::Signed) -> Option<T> {
        let sum = self.wrapping_add(other as T);
        if (sum < self) == (other < 0) {
            Some(sum)
        } else {
            None
        }
    }
    pub fn checked_sub_signed(self, other: T::Signed) -> Option<T> {
        let difference = self.wrapping_sub(other as T);
        if (difference > self) == (other < 0) {
            Some(difference)
        } else {
            None
        }
    }
    pub fn saturating_add_signed(self, other: T::Signed) -> T {
        self.checked_add_signed(other)
            .unwrap_or(if other < 0 { 0 } else { T::MAX })
    }
    pub fn saturating_sub_signed(self, other: T::Signed) -> T {
        self.checked_sub_signed(other)
            .unwrap_or(if other < 0 { T::MAX } else { 0 })
    }
}
