//! What looks at how a float is stored: its sign, its bits and its neighbours.

use crate::cmp::Ordering;
use crate::intrinsics::{forgotten, retype};
use crate::num::{Float, Integer};

// The payload of a NaN is chosen without a loop, which a proof would have to unroll.
fn any_bit() -> u64 {
    forgotten("the bits of a NaN") as u64
}
fn any_4_bits() -> u64 {
    any_bit() | any_bit() << 1 | any_bit() << 2 | any_bit() << 3
}
fn any_24_bits() -> u64 {
    let low = any_4_bits() | any_4_bits() << 4 | any_4_bits() << 8;
    low | any_4_bits() << 12 | any_4_bits() << 16 | any_4_bits() << 20
}

impl<T: Float> T {
    fn rank(self) -> T::Rank {
        retype(self)
    }
    fn of_rank(rank: T::Rank) -> T {
        retype(rank)
    }
    /// False for NaN.
    pub(crate) fn has_minus(self) -> bool {
        self.rank() < 0
    }

    pub fn is_sign_negative(self) -> bool {
        if self.is_nan() { forgotten("the sign of a NaN") } else { self.has_minus() }
    }
    pub fn is_sign_positive(self) -> bool {
        !self.is_sign_negative()
    }
    pub fn total_cmp(&self, other: &T) -> Ordering {
        if self.is_nan() && other.is_nan() && forgotten("the bits of a NaN") {
            Ordering::Equal
        } else if !self.is_nan() && !other.is_nan() {
            Ord::cmp(&self.rank(), &other.rank())
        } else if forgotten("the sign of a NaN") {
            Ordering::Less
        } else {
            Ordering::Greater
        }
    }

    pub fn next_up(self) -> T {
        if self == 0.0 {
            T::of_rank(1)
        } else if self < T::UNBOUNDED {
            T::of_rank(self.rank() + 1)
        } else {
            self
        }
    }
    pub fn next_down(self) -> T {
        -(-self).next_up()
    }

    fn sign_bit() -> T::Bits {
        <T::Bits>::MAX / 2 + 1
    }
    pub fn to_bits(self) -> T::Bits {
        let magnitude = if self.is_nan() {
            T::UNBOUNDED.rank() as T::Bits + T::any_payload()
        } else {
            self.abs().rank() as T::Bits
        };
        if self.is_sign_negative() { magnitude + T::sign_bit() } else { magnitude }
    }
    /// Any but 0, which would make it infinite. The first choice is that of `NAN`.
    fn any_payload() -> T::Bits {
        let quiet = 1u64 << (T::FRACTION_BITS - 1);
        let mut any = any_24_bits();
        if T::FRACTION_BITS > 24 {
            any |= any_24_bits() << 24 | any_4_bits() << 48;
        }
        let payload = any % (2 * quiet);
        (if payload == 0 { quiet } else { payload }) as T::Bits
    }
    pub fn from_bits(bits: T::Bits) -> T {
        let magnitude = (bits & (T::sign_bit() - 1)) as T::Rank;
        if magnitude > T::UNBOUNDED.rank() {
            T::NO_NUMBER
        } else if bits & T::sign_bit() == 0 {
            T::of_rank(magnitude)
        } else {
            T::of_rank(-1 - magnitude)
        }
    }

    pub fn to_le_bytes(self) -> <T::Bits as Integer>::Bytes {
        self.to_bits().to_le_bytes()
    }
    pub fn to_be_bytes(self) -> <T::Bits as Integer>::Bytes {
        self.to_bits().to_be_bytes()
    }
    pub fn to_ne_bytes(self) -> <T::Bits as Integer>::Bytes {
        self.to_bits().to_ne_bytes()
    }
    pub fn from_le_bytes(bytes: <T::Bits as Integer>::Bytes) -> T {
        T::from_bits(<T::Bits>::from_le_bytes(bytes))
    }
    pub fn from_be_bytes(bytes: <T::Bits as Integer>::Bytes) -> T {
        T::from_bits(<T::Bits>::from_be_bytes(bytes))
    }
    pub fn from_ne_bytes(bytes: <T::Bits as Integer>::Bytes) -> T {
        T::from_bits(<T::Bits>::from_ne_bytes(bytes))
    }
}
