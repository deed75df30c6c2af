//! `Clone`, and its impls for the primitive types.

use crate::intrinsics::{has_custom_clone_from, is_library, open_choice, unspecified};
use crate::num::Number;

pub trait Clone {
    fn clone(&self) -> Self;
    fn clone_from(&mut self, source: &Self) {
        if is_library::<Self>() && has_custom_clone_from::<Self>() {
            unspecified("whether a container calls `clone` or `clone_from` on its items");
        }
        *self = source.clone();
    }
}

/// Whether std clones where it could copy. Only a `Clone` written by hand can show that.
pub(crate) fn clones_copies() -> bool {
    open_choice("whether a `Copy` item is copied or cloned")
}

impl<T: Number> Clone for T {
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
