//! Powers, roots and logarithms.

use crate::intrinsics::mul_fits;
use crate::num::Integer;

impl<T: Integer> T {
    pub fn pow(self, mut exponent: u32) -> T {
        let mut base = self;
        let mut power: T = 1;
        while exponent > 0 {
            if exponent % 2 == 1 {
                power *= base;
            }
            exponent /= 2;
            if exponent > 0 {
                base *= base;
            }
        }
        power
    }

    pub fn overflowing_pow(self, mut exponent: u32) -> (T, bool) {
        let mut base = self;
        let mut power: T = 1;
        let mut fits = true;
        while exponent > 0 {
            if exponent % 2 == 1 {
                fits &= mul_fits(power, base);
                power = power.wrapping_mul(base);
            }
            exponent /= 2;
            if exponent > 0 {
                fits &= mul_fits(base, base);
                base = base.wrapping_mul(base);
            }
        }
        (power, !fits)
    }

    pub fn wrapping_pow(self, exponent: u32) -> T {
        self.overflowing_pow(exponent).0
    }
    pub fn checked_pow(self, exponent: u32) -> Option<T> {
        let (power, overflowed) = self.overflowing_pow(exponent);
        if overflowed { None } else { Some(power) }
    }
    pub fn saturating_pow(self, exponent: u32) -> T {
        let (power, overflowed) = self.overflowing_pow(exponent);
        if !overflowed {
            power
        } else if self < 0 && exponent % 2 == 1 {
            T::MIN
        } else {
            T::MAX
        }
    }

    pub fn isqrt(self) -> T {
        assert!(
            self >= 0,
            "argument of integer square root cannot be negative"
        );
        // A float has digits enough for this, and code that is older than `isqrt` says the same.
        if T::BITS <= 32 {
            return (self as f64).sqrt() as T;
        }
        // Each round finds one binary digit of the root.
        let mut rest = self;
        let mut root: T = 0;
        let mut bit: T = 1;
        bit <<= T::BITS - 2;
        while bit > 0 {
            if rest >= root + bit {
                rest -= root + bit;
                root = root / 2 + bit;
            } else {
                root /= 2;
            }
            bit /= 4;
        }
        root
    }
    pub fn checked_isqrt(self) -> Option<T> {
        if self < 0 { None } else { Some(self.isqrt()) }
    }

    pub fn ilog(self, base: T) -> u32 {
        assert!(base >= 2, "base of integer logarithm must be at least 2");
        assert!(self > 0, "argument of integer logarithm must be positive");
        let mut log = 0;
        let mut power: T = 1;
        while mul_fits(power, base) {
            power *= base;
            if power > self {
                break;
            }
            log += 1;
        }
        log
    }
    pub fn ilog2(self) -> u32 {
        assert!(self > 0, "argument of integer logarithm must be positive");
        T::BITS - 1 - self.leading_zeros()
    }
    pub fn ilog10(self) -> u32 {
        self.ilog(10)
    }
    pub fn checked_ilog(self, base: T) -> Option<u32> {
        if self > 0 && base >= 2 {
            Some(self.ilog(base))
        } else {
            None
        }
    }
    pub fn checked_ilog2(self) -> Option<u32> {
        if self > 0 { Some(self.ilog2()) } else { None }
    }
    pub fn checked_ilog10(self) -> Option<u32> {
        if self > 0 { Some(self.ilog(10)) } else { None }
    }
}
