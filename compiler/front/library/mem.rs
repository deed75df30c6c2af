//! Moving values in and out of places.
#![unsupported(
    align_of,
    align_of_val,
    forget,
    ManuallyDrop,
    MaybeUninit,
    needs_drop,
    offset_of,
    size_of_val,
    transmute,
    transmute_copy,
    uninitialized,
    zeroed
)]

use crate::intrinsics;
use crate::num::Integer;

pub fn swap<T>(a: &mut T, b: &mut T) {
    let old = *a;
    *a = *b;
    *b = old;
}

pub fn replace<T>(place: &mut T, value: T) -> T {
    let old = *place;
    *place = value;
    old
}

pub fn take<T: Default>(place: &mut T) -> T {
    replace(place, T::default())
}

/// Other types have no layout here.
pub fn size_of<T: Integer>() -> usize {
    T::BITS as usize / 8
}

pub fn drop<T>(value: T) {}
/// The compiler writes its body for each type.
pub(crate) fn drop_in_place<T>(place: &mut T) {}

pub struct Discriminant<T>(i128);

impl<T> Copy for Discriminant<T> {}
impl<T> Clone for Discriminant<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Eq for Discriminant<T> {}
impl<T> PartialEq for Discriminant<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

pub fn discriminant<T>(value: &T) -> Discriminant<T> {
    Discriminant(intrinsics::discriminant(value))
}
