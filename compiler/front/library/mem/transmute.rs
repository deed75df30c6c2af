//! `transmute` between types that are only their bytes.

use crate::intrinsics::{all_variants, check_same_size, discriminant, promised_size, undefined};
use crate::num::Integer;

pub unsafe fn transmute<A: Plain, B: Plain>(value: A) -> B {
    check_same_size::<A, B>();
    let result = B::load(&value, 0);
    crate::mem::forget(value);
    result
}

/// An enum whose variants have no fields. The compiler implements this.
pub trait Fieldless {}

pub trait Plain {
    /// So many of its bytes from `start` on, as a little-endian number. Higher bits may be anything.
    fn bytes(&self, start: usize, count: usize) -> u128;
    /// The value that lies in `source` from the byte `start` on.
    fn load<S: Plain>(source: &S, start: usize) -> Self;
}

fn from_byte(bits: u128, start: usize) -> u128 {
    if start == 0 {
        bits
    } else {
        bits >> (8 * start)
    }
}

impl<T: Integer> Plain for T {
    fn bytes(&self, start: usize, count: usize) -> u128 {
        from_byte(*self as u128, start)
    }
    fn load<S: Plain>(source: &S, start: usize) -> T {
        source.bytes(start, promised_size::<T>()) as T
    }
}
impl Plain for f32 {
    fn bytes(&self, start: usize, count: usize) -> u128 {
        from_byte(self.to_bits() as u128, start)
    }
    fn load<S: Plain>(source: &S, start: usize) -> f32 {
        f32::from_bits(u32::load(source, start))
    }
}
impl Plain for f64 {
    fn bytes(&self, start: usize, count: usize) -> u128 {
        from_byte(self.to_bits() as u128, start)
    }
    fn load<S: Plain>(source: &S, start: usize) -> f64 {
        f64::from_bits(u64::load(source, start))
    }
}
impl Plain for bool {
    fn bytes(&self, start: usize, count: usize) -> u128 {
        from_byte(*self as u128, start)
    }
    fn load<S: Plain>(source: &S, start: usize) -> bool {
        match u8::load(source, start) {
            0 => false,
            1 => true,
            _ => undefined("a `bool` that is neither 0 nor 1"),
        }
    }
}
impl Plain for char {
    fn bytes(&self, start: usize, count: usize) -> u128 {
        from_byte(*self as u128, start)
    }
    fn load<S: Plain>(source: &S, start: usize) -> char {
        match char::from_u32(u32::load(source, start)) {
            Some(found) => found,
            None => undefined("a `char` that is no Unicode scalar value"),
        }
    }
}

impl<T: Fieldless> Plain for T {
    fn bytes(&self, start: usize, count: usize) -> u128 {
        from_byte(discriminant(self) as u128, start)
    }
    fn load<S: Plain>(source: &S, start: usize) -> T {
        let size = promised_size::<T>();
        let mask = u128::MAX >> (128 - 8 * size);
        let (bits, variants) = (source.bytes(start, size), &all_variants::<T>());
        for index in 0..variants.len() {
            if (discriminant(&variants[index]) as u128 ^ bits) & mask == 0 {
                return variants[index];
            }
        }
        undefined("a discriminant that no variant has")
    }
}

impl<T: Plain, const N: usize> Plain for [T; N] {
    fn bytes(&self, start: usize, count: usize) -> u128 {
        let (size, mut bits) = (promised_size::<T>(), 0u128);
        for offset in 0..count {
            let at = start + offset;
            bits |= (self[at / size].bytes(at % size, 1) % 256) << (8 * offset);
        }
        bits
    }
    fn load<S: Plain>(source: &S, start: usize) -> [T; N] {
        crate::array::from_fn(|index| T::load(source, start + index * promised_size::<T>()))
    }
}
