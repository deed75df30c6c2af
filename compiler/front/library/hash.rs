//! `Hash`. Maps and sets find their keys by equality, and hash one only to see that the user's impls agree.

mod hashers;

pub(crate) use crate::hash::hashers::check_hasher;
pub use crate::hash::hashers::{BuildHasher, BuildHasherDefault, DefaultHasher, RandomState};

use crate::intrinsics::unspecified;
use crate::num::Integer;

pub trait Hash {
    fn hash<H: Hasher>(&self, state: &mut H);
    fn hash_slice<H: Hasher>(items: &[Self], state: &mut H) {
        for index in 0..items.len() {
            Self::hash(&items[index], state);
        }
    }
}

pub trait Hasher {
    fn finish(&self) -> u64;
    fn write(&mut self, bytes: &[u8]);

    /// Takes a number of so many bits. With no bits it is the length of what follows.
    fn write_number(&mut self, bits: u32, value: i128) {
        unspecified("which bytes a `Hasher` is given");
    }
    fn write_u8(&mut self, value: u8) {
        Hash::hash(&value, self);
    }
    fn write_u16(&mut self, value: u16) {
        Hash::hash(&value, self);
    }
    fn write_u32(&mut self, value: u32) {
        Hash::hash(&value, self);
    }
    fn write_u64(&mut self, value: u64) {
        Hash::hash(&value, self);
    }
    fn write_u128(&mut self, value: u128) {
        Hash::hash(&value, self);
    }
    fn write_usize(&mut self, value: usize) {
        Hash::hash(&value, self);
    }
    fn write_i8(&mut self, value: i8) {
        Hash::hash(&value, self);
    }
    fn write_i16(&mut self, value: i16) {
        Hash::hash(&value, self);
    }
    fn write_i32(&mut self, value: i32) {
        Hash::hash(&value, self);
    }
    fn write_i64(&mut self, value: i64) {
        Hash::hash(&value, self);
    }
    fn write_i128(&mut self, value: i128) {
        Hash::hash(&value, self);
    }
    fn write_isize(&mut self, value: isize) {
        Hash::hash(&value, self);
    }
}

/// All that a value has fed to it. Values with equal digests have equal hashes.
#[derive(PartialEq)]
pub(crate) struct Digest(Vec<(u32, i128)>);

pub(crate) fn digest<T: Hash>(value: &T) -> Digest {
    let mut digest = Digest(Vec::new());
    T::hash(value, &mut digest);
    digest
}

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        unspecified("the value of a hash");
        0
    }
    fn write(&mut self, bytes: &[u8]) {
        <u8 as Hash>::hash_slice(bytes, self);
    }
    fn write_number(&mut self, bits: u32, value: i128) {
        self.0.push((bits, value));
    }
}

impl<T: Integer> Hash for T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        H::write_number(state, T::BITS, *self as i128);
    }
}
impl Hash for bool {
    fn hash<H: Hasher>(&self, state: &mut H) {
        H::write_u8(state, *self as u8);
    }
}
impl Hash for char {
    fn hash<H: Hasher>(&self, state: &mut H) {
        H::write_u32(state, *self as u32);
    }
}
impl Hash for str {
    fn hash<H: Hasher>(&self, state: &mut H) {
        H::write(state, &self.bytes);
        H::write_u8(state, 0xff);
    }
}
impl<T: Hash> Hash for &T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        T::hash(*self, state);
    }
}
impl<T: Hash> Hash for &mut T {
    fn hash<H: Hasher>(&self, state: &mut H) {
        T::hash(&**self, state);
    }
}
impl<T: Hash> Hash for [T] {
    fn hash<H: Hasher>(&self, state: &mut H) {
        H::write_number(state, 0, self.len() as i128);
        T::hash_slice(self, state);
    }
}
impl<T: Hash, const N: usize> Hash for [T; N] {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(self.as_slice(), state);
    }
}
