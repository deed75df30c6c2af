//! The allocations behind `Rc` and `Arc`, in a program that can tell them apart.
//!
//! A handle is an index into the list for its type. An entry has the value and the number of its counts. An `Rc<S>`
//! that is made an `Rc<dyn Trait>` gets an entry in that other list with the same number, so the number is the identity.

use crate::intrinsics::{
    add_allocation, add_counts, all_allocations, all_counts, read, tracks_counts, unsize, write,
};

/// A `Weak` that `Weak::new` has made.
pub(crate) const NOWHERE: isize = -1;
/// A `Weak` of the caller's whose value is gone.
pub(crate) const UNKNOWN: isize = -2;

pub(crate) fn allocate<T>(value: T, strong: usize, weak: usize) -> usize {
    add_allocation((value, add_counts((strong, weak))))
}

pub(crate) fn allocated() -> usize {
    all_counts().len()
}

pub(crate) fn value<T>(index: usize) -> &T {
    &all_allocations::<T>()[index].0
}

pub(crate) fn value_mut<T>(index: usize) -> &mut T {
    &mut all_allocations::<T>()[index].0
}

/// Gives the value to an allocation that `Rc::new_cyclic` has made without one.
pub(crate) fn fill<T>(index: usize, value: T) {
    write(value_mut::<T>(index), value);
    for late in 0..all_allocations::<LateCopy>().len() {
        if identity::<LateCopy>(late) == identity::<T>(index) {
            (self::value::<LateCopy>(late).0)();
        }
    }
}

/// Copies a value to its entry in another list. It waits as one more entry for the same allocation.
struct LateCopy(fn());

pub(crate) fn identity<T>(index: usize) -> usize {
    all_allocations::<T>()[index].1
}

pub(crate) fn strong<T>(index: usize) -> &mut usize {
    &mut all_counts()[identity::<T>(index)].0
}

pub(crate) fn weak<T>(index: usize) -> &mut usize {
    &mut all_counts()[identity::<T>(index)].1
}

/// The same allocation, as an entry in the list for `U`. It has only one there, since a caller tells it by that.
pub(crate) fn as_unsized<T, U>(index: isize) -> isize {
    let index = index as usize;
    let whole: Box<U> = unsize(Box(read(value::<T>(index))));
    // The only handle cannot have another beside it.
    if !tracks_counts() || *strong::<T>(index) != 1 || *weak::<T>(index) != 0 {
        for known in 0..all_allocations::<U>().len() {
            if identity::<U>(known) == identity::<T>(index) {
                // `Rc::get_mut` may have changed the value since.
                write(value_mut::<U>(known), *whole);
                return known as isize;
            }
        }
    }
    add_allocation((*whole, identity::<T>(index))) as isize
}

pub(crate) fn weak_as_unsized<T, U>(index: isize) -> isize {
    if index < 0 {
        return index;
    }
    if *strong::<T>(index as usize) == 0 {
        let copy = LateCopy(move || {
            as_unsized::<T, U>(index);
        });
        add_allocation((copy, identity::<T>(index as usize)));
    }
    as_unsized::<T, U>(index)
}
