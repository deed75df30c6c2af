//! `Default`, and its impls for the primitive types.

use crate::num::Number;

pub trait Default {
    fn default() -> Self;
}

impl<T: Number> Default for T {
    fn default() -> T {
        0
    }
}
impl Default for bool {
    fn default() -> bool {
        false
    }
}
impl Default for char {
    fn default() -> char {
        '\0'
    }
}
