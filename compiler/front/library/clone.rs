//! `Clone`, and its impls for the primitive types.

use crate::intrinsics::{has_custom_clone_from, is_library, unspecified};
use crate::num::Integer;

pub trait Clone {
    fn clone(&self) -> Self;
    fn clone_from(&mut self, source: &Self) {
        if is_library::<Self>() && has_custom_clone_from::<Self>() {
            unspecified("whether a container calls `clone` or `clone_from` on its items");
        }
        *self = source.clone();
    }
}

impl<T: Integer> Clone for T {
    fn clone(&self) -> T {
        *self
    }
}
impl Clone for bool {
    fn clone(&self) -> bool {
        *self
    }
}
impl Clone for char {
    fn clone(&self) -> char {
        *self
    }
}
impl<T> Clone for &T {
    fn clone(&self) -> Self {
        *self
    }
}
