//! `Rc` and its `Weak`. The build reads this file once more for `Arc`, which on one thread does the same.
//!
//! An `Rc` is the value that it holds, since that changes only through a cell. A function here that needs more says so
//! with `track_identity` or the like. Every `Rc` of the program is then an index: see `heap.rs`.

use crate::borrow::{Borrow, Cow};
use crate::cell;
use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Display, Formatter};
use crate::hash::{Hash, Hasher};
use crate::heap::{self, NOWHERE, UNKNOWN};
use crate::intrinsics::{
    filler, is_allocated, is_cell, is_sized_eq, is_transparent, forgotten, read, retype,
    track_addresses, track_counts, track_identity, tracks_counts, tracks_identity, unspecified,
};
use crate::mem::{self, Owner};
use crate::ops::Deref;
use crate::ptr::{self, ConstPointer};

pub struct Rc<T>(T);

fn index<T>(handle: &Rc<T>) -> usize {
    *retype::<&Rc<T>, &usize>(handle)
}

fn strong<T>(handle: &Rc<T>) -> &mut usize {
    track_counts();
    heap::strong::<T>(index(handle))
}

fn weak<T>(handle: &Rc<T>) -> &mut usize {
    track_counts();
    heap::weak::<T>(index(handle))
}

/// The value of the last strong handle.
fn take<T>(handle: Rc<T>) -> T {
    *strong(&handle) = 0;
    read(heap::value::<T>(retype(handle)))
}

impl<T> Rc<T> {
    pub fn new(value: T) -> Rc<T> {
        if is_allocated::<T>() {
            retype(heap::allocate(value, 1, 0))
        } else {
            Rc(value)
        }
    }
    pub fn new_cyclic<F: FnOnce(&Weak<T>) -> T>(make: F) -> Rc<T> {
        let index = heap::allocate::<T>(filler(), 0, 1);
        let itself = Weak(index as isize);
        heap::fill(index, make(&itself));
        *heap::strong::<T>(index) = 1;
        retype(index)
    }

    pub fn ptr_eq(this: &Rc<T>, other: &Rc<T>) -> bool {
        if is_allocated::<T>() {
            heap::identity::<T>(index(this)) == heap::identity::<T>(index(other))
        } else if is_cell::<T>() {
            cell::number(&this.0) == cell::number(&other.0)
        } else {
            track_identity();
            false
        }
    }
    pub fn as_ptr(this: &Rc<T>) -> ConstPointer<T> {
        track_addresses();
        ptr::of_allocation(heap::identity::<T>(index(this)), heap::allocated())
    }

    pub fn strong_count(this: &Rc<T>) -> usize {
        *strong(this)
    }
    pub fn weak_count(this: &Rc<T>) -> usize {
        *weak(this)
    }
    pub fn downgrade(this: &Rc<T>) -> Weak<T> {
        *weak(this) += 1;
        Weak(index(this) as isize)
    }

    pub fn try_unwrap(this: Rc<T>) -> Result<T, Rc<T>> {
        if *strong(&this) == 1 {
            Ok(take(this))
        } else {
            Err(this)
        }
    }
    pub fn into_inner(this: Rc<T>) -> Option<T> {
        Rc::try_unwrap(this).ok()
    }
    pub fn unwrap_or_clone(this: Rc<T>) -> T
    where
        T: Clone,
    {
        match Rc::try_unwrap(this) {
            Ok(value) => value,
            Err(shared) => T::clone(&*shared),
        }
    }

    pub fn get_mut(this: &mut Rc<T>) -> Option<&mut T> {
        if *strong(&*this) == 1 && *weak(&*this) == 0 {
            Some(heap::value_mut::<T>(index(&*this)))
        } else {
            None
        }
    }
    pub fn make_mut(this: &mut Rc<T>) -> &mut T
    where
        T: Clone,
    {
        if *strong(&*this) != 1 {
            *this = Rc::new(T::clone(&**this));
        } else if *weak(&*this) != 0 {
            // The value moves out, and leaves the weak handles with nothing.
            let moved = Rc::new(take(read(&*this)));
            mem::forget(mem::replace(this, moved));
        }
        heap::value_mut::<T>(index(&*this))
    }
}

impl<T> Clone for Rc<T> {
    fn clone(&self) -> Rc<T> {
        if tracks_counts() {
            *strong(self) += 1;
            read(self)
        } else {
            read(self)
        }
    }
}
impl<T> Owner for Rc<T> {
    fn release(&mut self) {
        *strong(&*self) -= 1;
        if *strong(&*self) == 0 {
            mem::drop_in_place(heap::value_mut::<T>(index(&*self)));
        }
    }
}
impl<T> Deref for Rc<T> {
    type Target = T;
    fn deref(&self) -> &T {
        if is_allocated::<T>() {
            heap::value::<T>(index(self))
        } else {
            &self.0
        }
    }
}
impl<T> AsRef<T> for Rc<T> {
    fn as_ref(&self) -> &T {
        &**self
    }
}
impl<T> Borrow<T> for Rc<T> {
    fn borrow(&self) -> &T {
        &**self
    }
}

impl<T: Default> Default for Rc<T> {
    fn default() -> Rc<T> {
        Rc::new(T::default())
    }
}
/// std may keep one allocation for all that are empty by default.
fn empty<T>(nothing: T) -> Rc<T> {
    if tracks_identity() {
        unspecified("whether empty slices share an allocation");
    }
    Rc::new(nothing)
}
impl<T> Default for Rc<[T]> {
    fn default() -> Self {
        empty(Vec::new().items)
    }
}
impl Default for Rc<str> {
    fn default() -> Self {
        empty(*"")
    }
}
impl<T> From<T> for Rc<T> {
    fn from(value: T) -> Rc<T> {
        Rc::new(value)
    }
}
impl<T> From<Box<T>> for Rc<T> {
    fn from(boxed: Box<T>) -> Rc<T> {
        Rc::new(*boxed)
    }
}
impl<T> From<Vec<T>> for Rc<[T]> {
    fn from(vec: Vec<T>) -> Rc<[T]> {
        Rc::new(vec.items)
    }
}
impl<T: Clone> From<&[T]> for Rc<[T]> {
    fn from(items: &[T]) -> Rc<[T]> {
        Rc::new(items.to_vec().items)
    }
}
impl<T, const N: usize> From<[T; N]> for Rc<[T]> {
    fn from(items: [T; N]) -> Rc<[T]> {
        Rc::new(crate::vec::from_array(items).items)
    }
}
impl<T: Clone> From<&mut [T]> for Rc<[T]> {
    fn from(items: &mut [T]) -> Self {
        Rc::new(items.to_vec().items)
    }
}
impl<T: Clone> From<Cow<[T]>> for Rc<[T]> {
    fn from(items: Cow<[T]>) -> Self {
        Rc::new(items.into_owned().items)
    }
}
impl<T> FromIterator<T> for Rc<[T]> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Rc<[T]> {
        Rc::new(items.into_iter().collect::<Vec<T>>().items)
    }
}
impl From<&str> for Rc<str> {
    fn from(text: &str) -> Rc<str> {
        Rc::new(*text)
    }
}
impl From<&mut str> for Rc<str> {
    fn from(text: &mut str) -> Self {
        Rc::new(*text)
    }
}
impl From<Cow<str>> for Rc<str> {
    fn from(text: Cow<str>) -> Self {
        Rc::new(*text)
    }
}
impl From<String> for Rc<str> {
    fn from(text: String) -> Rc<str> {
        Rc::new(text.text)
    }
}

// std takes two handles to one `Eq` value for equal without comparing it. For a transparent type that cannot show.
impl<T: PartialEq> PartialEq for Rc<T> {
    fn eq(&self, other: &Self) -> bool {
        if is_transparent::<T>() {
            **self == **other
        } else if is_sized_eq::<T>() {
            Rc::ptr_eq(self, other) || **self == **other
        } else {
            **self == **other
        }
    }
    fn ne(&self, other: &Self) -> bool {
        if is_transparent::<T>() {
            **self != **other
        } else if is_sized_eq::<T>() {
            !Rc::ptr_eq(self, other) && **self != **other
        } else {
            **self != **other
        }
    }
}
impl<T: Eq> Eq for Rc<T> {}
impl<T: PartialOrd> PartialOrd for Rc<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        T::partial_cmp(&**self, &**other)
    }
    fn lt(&self, other: &Self) -> bool {
        **self < **other
    }
    fn le(&self, other: &Self) -> bool {
        **self <= **other
    }
    fn gt(&self, other: &Self) -> bool {
        **self > **other
    }
    fn ge(&self, other: &Self) -> bool {
        **self >= **other
    }
}
impl<T: Ord> Ord for Rc<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        T::cmp(&**self, &**other)
    }
}
impl<T: Hash> Hash for Rc<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        T::hash(&**self, state);
    }
}

impl<T: Display> Display for Rc<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        <T as Display>::fmt(&**self, f)
    }
    fn display_text(&self) -> String {
        T::display_text(&**self)
    }
}
impl<T: Debug> Debug for Rc<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        <T as Debug>::fmt(&**self, f)
    }
}

/// The index of its allocation, or a negative number. A program that has one counts its handles.
pub struct Weak<T>(isize);

impl<T> Weak<T> {
    pub fn new() -> Weak<T> {
        Weak(NOWHERE)
    }
    pub fn upgrade(&self) -> Option<Rc<T>> {
        if self.strong_count() == 0 {
            return None;
        }
        *heap::strong::<T>(self.0 as usize) += 1;
        Some(retype(self.0))
    }
    pub fn strong_count(&self) -> usize {
        if self.0 < 0 {
            0
        } else {
            *heap::strong::<T>(self.0 as usize)
        }
    }
    pub fn weak_count(&self) -> usize {
        if self.strong_count() == 0 {
            0
        } else {
            *heap::weak::<T>(self.0 as usize)
        }
    }
    pub fn ptr_eq(&self, other: &Weak<T>) -> bool {
        if self.0 >= 0 && other.0 >= 0 {
            heap::identity::<T>(self.0 as usize) == heap::identity::<T>(other.0 as usize)
        } else if self.0 >= 0 || other.0 >= 0 {
            false
        } else {
            self.0 != UNKNOWN && other.0 != UNKNOWN
                || forgotten("whether two of the caller's dangling `Weak`s point to one place")
        }
    }
}

impl<T> Clone for Weak<T> {
    fn clone(&self) -> Weak<T> {
        if self.0 >= 0 {
            *heap::weak::<T>(self.0 as usize) += 1;
        }
        Weak(self.0)
    }
}
impl<T> Owner for Weak<T> {
    fn release(&mut self) {
        if self.0 >= 0 {
            *heap::weak::<T>(self.0 as usize) -= 1;
        }
    }
}
impl<T> Default for Weak<T> {
    fn default() -> Weak<T> {
        Weak::new()
    }
}
impl<T> Debug for Weak<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("(Weak)")
    }
}
