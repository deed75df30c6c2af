//! std's hashers, whose values it leaves open, and what a map needs of a hasher that the user has written.

use crate::hash::{Hash, Hasher};
use crate::intrinsics::{has_custom_hash, hash_seed, is_library, unspecified};
use crate::laws::is_total;
use crate::marker::PhantomData;

pub trait BuildHasher {
    type Hasher: Hasher;
    fn build_hasher(&self) -> Self::Hasher;
    fn hash_one<T: Hash>(&self, value: T) -> u64 {
        let mut hasher = self.build_hasher();
        T::hash(&value, &mut hasher);
        hasher.finish()
    }
}

#[derive(Clone, Default)]
pub struct DefaultHasher(());

impl DefaultHasher {
    pub fn new() -> DefaultHasher {
        DefaultHasher(())
    }
}
impl Hasher for DefaultHasher {
    fn finish(&self) -> u64 {
        unspecified("the value of a hash");
        0
    }
    fn write(&mut self, bytes: &[u8]) {}
    fn write_number(&mut self, bits: u32, value: i128) {}
}

/// Its seed has no effect. It tells a map that is walked twice from two maps with the same entries.
#[derive(Clone)]
pub struct RandomState(bool);

impl RandomState {
    pub fn new() -> RandomState {
        RandomState(hash_seed(false))
    }
}
impl Default for RandomState {
    fn default() -> RandomState {
        RandomState::new()
    }
}
impl BuildHasher for RandomState {
    type Hasher = DefaultHasher;
    fn build_hasher(&self) -> DefaultHasher {
        DefaultHasher::new()
    }
}

pub struct BuildHasherDefault<H>(PhantomData<H>);

impl<H> BuildHasherDefault<H> {
    pub fn new() -> Self {
        BuildHasherDefault(PhantomData)
    }
}
impl<H: Default + Hasher> BuildHasher for BuildHasherDefault<H> {
    type Hasher = H;
    fn build_hasher(&self) -> H {
        H::default()
    }
}
impl<H> Clone for BuildHasherDefault<H> {
    fn clone(&self) -> Self {
        BuildHasherDefault::new()
    }
}
impl<H> Default for BuildHasherDefault<H> {
    fn default() -> Self {
        BuildHasherDefault::new()
    }
}
impl<H> Eq for BuildHasherDefault<H> {}
impl<H> PartialEq for BuildHasherDefault<H> {
    fn eq(&self, other: &Self) -> bool {
        true
    }
}

/// Before a map looks for a key. A hasher cannot show if it has no effects and always returns.
pub(crate) fn check_hasher<S: BuildHasher, K>() {
    if is_library::<S>() {
        if is_library::<S::Hasher>() {
            return;
        } else {
            check_custom_hasher::<S, K>();
        }
    } else {
        check_custom_hasher::<S, K>();
    }
}

fn check_custom_hasher<S: BuildHasher, K>() {
    // It may tell `write(&[1])` from `write_u8(1)`, which the check of a user's `Hash` takes for the same.
    if has_custom_hash::<K>() || !is_total(call_every_method::<S>) {
        unspecified("how a hash map calls its hasher");
    }
}

fn call_every_method<S: BuildHasher>(builder: &S, bytes: &[u8]) -> u64 {
    let mut hasher = builder.build_hasher();
    hasher.write(bytes);
    hasher.write_u8(0);
    hasher.write_u16(0);
    hasher.write_u32(0);
    hasher.write_u64(0);
    hasher.write_u128(0);
    hasher.write_usize(0);
    hasher.write_i8(0);
    hasher.write_i16(0);
    hasher.write_i32(0);
    hasher.write_i64(0);
    hasher.write_i128(0);
    hasher.write_isize(0);
    hasher.finish() ^ builder.hash_one(())
}

impl<H: Hasher> Hasher for &mut H {
    fn finish(&self) -> u64 {
        H::finish(&**self)
    }
    fn write(&mut self, bytes: &[u8]) {
        H::write(&mut **self, bytes);
    }
    fn write_number(&mut self, bits: u32, value: i128) {
        H::write_number(&mut **self, bits, value);
    }
    fn write_u8(&mut self, value: u8) {
        H::write_u8(&mut **self, value);
    }
    fn write_u16(&mut self, value: u16) {
        H::write_u16(&mut **self, value);
    }
    fn write_u32(&mut self, value: u32) {
        H::write_u32(&mut **self, value);
    }
    fn write_u64(&mut self, value: u64) {
        H::write_u64(&mut **self, value);
    }
    fn write_u128(&mut self, value: u128) {
        H::write_u128(&mut **self, value);
    }
    fn write_usize(&mut self, value: usize) {
        H::write_usize(&mut **self, value);
    }
    fn write_i8(&mut self, value: i8) {
        H::write_i8(&mut **self, value);
    }
    fn write_i16(&mut self, value: i16) {
        H::write_i16(&mut **self, value);
    }
    fn write_i32(&mut self, value: i32) {
        H::write_i32(&mut **self, value);
    }
    fn write_i64(&mut self, value: i64) {
        H::write_i64(&mut **self, value);
    }
    fn write_i128(&mut self, value: i128) {
        H::write_i128(&mut **self, value);
    }
    fn write_isize(&mut self, value: isize) {
        H::write_isize(&mut **self, value);
    }
}
impl<H: Hasher> Hasher for Box<H> {
    fn finish(&self) -> u64 {
        H::finish(&**self)
    }
    fn write(&mut self, bytes: &[u8]) {
        H::write(&mut **self, bytes);
    }
    fn write_number(&mut self, bits: u32, value: i128) {
        H::write_number(&mut **self, bits, value);
    }
    fn write_u8(&mut self, value: u8) {
        H::write_u8(&mut **self, value);
    }
    fn write_u16(&mut self, value: u16) {
        H::write_u16(&mut **self, value);
    }
    fn write_u32(&mut self, value: u32) {
        H::write_u32(&mut **self, value);
    }
    fn write_u64(&mut self, value: u64) {
        H::write_u64(&mut **self, value);
    }
    fn write_u128(&mut self, value: u128) {
        H::write_u128(&mut **self, value);
    }
    fn write_usize(&mut self, value: usize) {
        H::write_usize(&mut **self, value);
    }
    fn write_i8(&mut self, value: i8) {
        H::write_i8(&mut **self, value);
    }
    fn write_i16(&mut self, value: i16) {
        H::write_i16(&mut **self, value);
    }
    fn write_i32(&mut self, value: i32) {
        H::write_i32(&mut **self, value);
    }
    fn write_i64(&mut self, value: i64) {
        H::write_i64(&mut **self, value);
    }
    fn write_i128(&mut self, value: i128) {
        H::write_i128(&mut **self, value);
    }
    fn write_isize(&mut self, value: isize) {
        H::write_isize(&mut **self, value);
    }
}
