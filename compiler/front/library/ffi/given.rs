//! Raw pointers among the entry function's parameters. Each is null, or points to one value of its own.

use crate::intrinsics::{takes_pointers, unspecified};
use crate::ptr::{self, ConstPointer, MutPointer};

/// The compiler writes its body: a call of the entry function with the pointers that these two make.
pub(crate) fn entry() {}

pub(crate) fn const_pointer<T>(given: Option<&T>) -> ConstPointer<T> {
    match given {
        Some(value) => ptr::from_ref(value),
        None => ptr::null(),
    }
}
pub(crate) fn mut_pointer<T>(given: Option<&mut T>) -> MutPointer<T> {
    match given {
        Some(place) => ptr::from_mut(place),
        None => ptr::null_mut(),
    }
}

/// Stands before a misuse of a pointer. A function that takes pointers may ask more of them than it was given,
/// so the fault may be the input's, and no verdict rests on the run.
pub(crate) fn set_aside() {
    if takes_pointers() {
        unspecified("what happens when a side needs more of a raw pointer than it was given");
        panic!("a pointer does not allow this use");
    }
}
