//! The allocations behind `Rc` and `Arc`, in a program that can tell them apart.
//!
//! A handle is an index into the list for its type. An entry has the value and the number of its counts. An `Rc<S>`
//! that is made an `Rc<dyn Trait>` gets an entry in that other list with the same number, so the number is the identity.

use crate::intrinsics::{
    add_allocation, add_counts, all_allocations, all_counts, read, unsize, write,
};

/// A `Weak` that `Weak::new` has made.
pub(crate) const NOWHERE: isize = -1;
/// A `Weak` of the caller's whose value is gone.
pub(crate) const UNKNOWN: isize = -2;

pub(crate) fn allocate<T>(value: T, strong: usize, weak: usize) -> usize {
    add_allocation((value, add_counts((strong, weak))))
}

pub(crate) fn value<T>(index: usize) -> &T {
    &all_allocations::<T>()[index].0
}

pub(crate) fn value_mut<T>(index: usize) -> &mut T {
    &mut all_allocations::<T>()[index].0
}

pub(crate) fn fill<T>(index: usize, value: T) {
    write(value_mut::<T>(index), value);
}

pub(crate) fn identity<T>(index: usize) -> usize {
    all_allocations::<T>()[index].1
}

pub(crate) fn strong<T>(index: usize) -> &mut usize {
    &mut all_counts()[identity::<T>(index)].0
}

pub(crate) fn weak<T>(index: usize) -> &mut usize {
    &mut all_counts()[identity::<T>(index)].1
}

/// The same allocation, as an entry in the list for `U`.
pub(crate) fn as_unsized<T, U>(index: isize) -> isize {
    if index < 0 {
        return index;
    }
    let whole: Box<U> = unsize(Box(read(value::<T>(index as usize))));
    add_allocation((*whole, identity::<T>(index as usize))) as isize
}
