//! Sizes and alignments. A type is refused unless Rust promises them.

use crate::intrinsics::{item_count, promised_align, promised_size};

pub fn size_of<T>() -> usize {
    promised_size::<T>()
}
pub fn size_of_val<T>(value: &T) -> usize {
    item_count(value) * promised_size::<T>()
}

pub fn align_of<T>() -> usize {
    promised_align::<T>()
}
pub fn align_of_val<T>(value: &T) -> usize {
    promised_align::<T>()
}
