//! Shifts, rotations, counts of bits, and bytes. The target is little-endian.

use crate::array::ByteArray;
use crate::intrinsics;
use crate::num::Integer;

impl<T: Integer> T {
    pub fn count_ones(self) -> u32 {
        intrinsics::count_ones(self)
    }
    pub fn count_zeros(self) -> u32 {
        intrinsics::count_ones(!self)
    }
    pub fn leading_zeros(self) -> u32 {
        intrinsics::leading_zeros(self)
    }
    pub fn leading_ones(self) -> u32 {
        intrinsics::leading_zeros(!self)
    }
    pub fn trailing_zeros(self) -> u32 {
        intrinsics::trailing_zeros(self)
    }
    pub fn trailing_ones(self) -> u32 {
        intrinsics::trailing_zeros(!self)
    }

    pub fn wrapping_shl(self, distance: u32) -> T {
        intrinsics::wrapping_shl(self, distance)
    }
    pub fn wrapping_shr(self, distance: u32) -> T {
        intrinsics::wrapping_shr(self, distance)
    }
    pub fn checked_shl(self, distance: u32) -> Option<T> {
        if distance < T::BITS {
            Some(self.wrapping_shl(distance))
        } else {
            None
        }
    }
    pub fn checked_shr(self, distance: u32) -> Option<T> {
        if distance < T::BITS {
            Some(self.wrapping_shr(distance))
        } else {
            None
        }
    }
    pub fn overflowing_shl(self, distance: u32) -> (T, bool) {
        (self.wrapping_shl(distance), distance >= T::BITS)
    }
    pub fn overflowing_shr(self, distance: u32) -> (T, bool) {
        (self.wrapping_shr(distance), distance >= T::BITS)
    }
    pub fn unbounded_shl(self, distance: u32) -> T {
        if distance < T::BITS {
            self.wrapping_shl(distance)
        } else {
            0
        }
    }
    pub fn unbounded_shr(self, distance: u32) -> T {
        if distance < T::BITS {
            self.wrapping_shr(distance)
        } else {
            self.wrapping_shr(T::BITS - 1).wrapping_shr(1)
        }
    }

    pub fn rotate_left(self, distance: u32) -> T {
        let bits = self as T::Unsigned;
        (bits.wrapping_shl(distance) | bits.wrapping_shr(T::BITS.wrapping_sub(distance))) as T
    }
    pub fn rotate_right(self, distance: u32) -> T {
        let bits = self as T::Unsigned;
        (bits.wrapping_shr(distance) | bits.wrapping_shl(T::BITS.wrapping_sub(distance))) as T
    }

    pub fn reverse_bits(self) -> T {
        let mut reversed: T = 0;
        for bit in 0..T::BITS {
            reversed = reversed.wrapping_shl(1) | (self.wrapping_shr(bit) & 1);
        }
        reversed
    }
    pub fn swap_bytes(self) -> T {
        let mut swapped: T = 0;
        for byte in 0..T::BITS / 8 {
            swapped = swapped.wrapping_shl(8) | (self.wrapping_shr(8 * byte) as u8 as T);
        }
        swapped
    }

    pub fn to_le(self) -> T {
        self
    }
    pub fn to_be(self) -> T {
        self.swap_bytes()
    }
    pub fn from_le(value: T) -> T {
        value
    }
    pub fn from_be(value: T) -> T {
        value.swap_bytes()
    }

    pub fn to_le_bytes(self) -> T::Bytes {
        let mut bytes = intrinsics::seq_empty();
        for byte in 0..T::BITS / 8 {
            bytes = intrinsics::seq_push(bytes, self.wrapping_shr(8 * byte) as u8);
        }
        ByteArray::from_byte_seq(bytes)
    }
    pub fn to_be_bytes(self) -> T::Bytes {
        self.swap_bytes().to_le_bytes()
    }
    pub fn to_ne_bytes(self) -> T::Bytes {
        self.to_le_bytes()
    }

    pub fn from_le_bytes(bytes: T::Bytes) -> T {
        let mut value: T = 0;
        for byte in 0..T::BITS / 8 {
            value |= (bytes.byte_at(byte as usize) as T).wrapping_shl(8 * byte);
        }
        value
    }
    pub fn from_be_bytes(bytes: T::Bytes) -> T {
        let mut value: T = 0;
        for byte in 0..T::BITS / 8 {
            value = value.wrapping_shl(8) | (bytes.byte_at(byte as usize) as T);
        }
        value
    }
    pub fn from_ne_bytes(bytes: T::Bytes) -> T {
        T::from_le_bytes(bytes)
    }
}
