//! Moving values in and out of places.

mod layout;
pub(crate) mod transmute;

pub use crate::mem::layout::{align_of, align_of_val, size_of, size_of_val};
pub use crate::mem::transmute::transmute;

use crate::ffi::words::{self, Word};
use crate::hash::{Hash, Hasher};
use crate::intrinsics::{self, read, retype, write};
use crate::ops::{Deref, DerefMut};
use crate::ptr::{self, ConstPointer, MutPointer};

pub fn swap<T>(a: &mut T, b: &mut T) {
    let old = read(&*a);
    write(a, read(&*b));
    write(b, old);
}

pub fn replace<T>(place: &mut T, value: T) -> T {
    let old = read(&*place);
    write(place, value);
    old
}

pub fn take<T: Default>(place: &mut T) -> T {
    replace(place, T::default())
}

/// The place as one of another type. `into` copies its value, and `back` makes the value that replaces it.
pub(crate) fn view<A, B, Into: Fn(&A) -> B, Back: Fn(B) -> A>(
    place: &mut A,
    into: Into,
    back: Back,
) -> &mut B {
    retype((|| into(&*place), |value: B| write(place, back(value))))
}

pub fn drop<T>(value: T) {}
/// The compiler writes its body for each type.
pub(crate) fn drop_in_place<T>(place: &mut T) {}

pub(crate) fn drop_items<T>(items: &mut [T]) {
    for index in 0..items.len() {
        drop_in_place(&mut items[index]);
    }
}

/// A type of the library that owns values of its type arguments, in a way that its fields do not show.
pub(crate) trait Owner {
    /// Drops them. It is called only if they need it, and nothing else is done for the fields.
    fn release(&mut self);
}

pub fn forget<T>(value: T) {
    intrinsics::leak(value)
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ManuallyDrop<T>(T);

impl<T> ManuallyDrop<T> {
    pub fn new(value: T) -> ManuallyDrop<T> {
        ManuallyDrop(value)
    }
    pub fn into_inner(slot: ManuallyDrop<T>) -> T {
        read(&slot.0)
    }
    pub unsafe fn take(slot: &mut ManuallyDrop<T>) -> T {
        read(&slot.0)
    }
    pub unsafe fn drop(slot: &mut ManuallyDrop<T>) {
        drop_in_place(&mut slot.0);
    }
}
impl<T> Deref for ManuallyDrop<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}
impl<T> DerefMut for ManuallyDrop<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

pub struct Discriminant<T>(i128);

impl<T> Copy for Discriminant<T> {}
impl<T> Clone for Discriminant<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Hash for Discriminant<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(&self.0, state);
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

/// The words that it has been given so far.
pub struct MaybeUninit<T>(pub(crate) Vec<Word>);

impl<T> MaybeUninit<T> {
    pub fn uninit() -> MaybeUninit<T> {
        MaybeUninit(Vec::new())
    }
    pub fn zeroed() -> MaybeUninit<T> {
        MaybeUninit(words::zeros::<T>(0))
    }
    pub fn new(value: T) -> MaybeUninit<T> {
        MaybeUninit(words::store(Vec::new(), 0, &value))
    }
    pub fn write(&mut self, value: T) -> &mut T {
        *self = MaybeUninit::new(value);
        self.assume_init_mut()
    }
    pub fn as_ptr(&self) -> ConstPointer<T> {
        ptr::from_ref(self).cast()
    }
    pub fn as_mut_ptr(&mut self) -> MutPointer<T> {
        ptr::from_mut(self).cast()
    }
    pub unsafe fn assume_init(self) -> T {
        words::load(Some(&self.0), 0)
    }
    pub unsafe fn assume_init_read(&self) -> T {
        self.assume_init()
    }
    pub unsafe fn assume_init_mut(&mut self) -> &mut T {
        view(self, |slot| slot.assume_init_read(), MaybeUninit::new)
    }
    pub unsafe fn assume_init_ref(&self) -> &T {
        &self.assume_init()
    }
}
impl<T: Copy> Copy for MaybeUninit<T> {}
impl<T: Copy> Clone for MaybeUninit<T> {
    fn clone(&self) -> Self {
        *self
    }
}

pub unsafe fn zeroed<T>() -> T {
    MaybeUninit::zeroed().assume_init()
}
