//! `RefCell` and its guards.

use crate::cell::number;
use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Formatter};
use crate::intrinsics::{add_ref_cell, all_ref_cells, alloc, leak, numbers_cells, read, retype};
use crate::mem::{self, Owner};
use crate::ops::{Deref, DerefMut};

pub struct RefCell<T> {
    slot: &mut T,
    /// How many `Ref`s there are, or minus how many `RefMut`s.
    borrows: &mut i32,
}

pub struct BorrowError(());
pub struct BorrowMutError(());

impl<T> RefCell<T> {
    pub fn new(value: T) -> RefCell<T> {
        if numbers_cells() {
            retype(add_ref_cell((value, 0)))
        } else {
            RefCell {
                slot: alloc(value),
                borrows: alloc(0),
            }
        }
    }
    pub(crate) fn place(&self) -> &mut T {
        if numbers_cells() {
            &mut all_ref_cells::<T>()[number(self)].0
        } else {
            self.slot
        }
    }
    fn state(&self) -> &mut i32 {
        if numbers_cells() {
            &mut all_ref_cells::<T>()[number(self)].1
        } else {
            self.borrows
        }
    }

    pub fn borrow(&self) -> Ref<T> {
        let borrows = self.state();
        assert!(*borrows >= 0, "RefCell already mutably borrowed");
        *borrows += 1;
        Ref {
            value: &*self.place(),
            borrows,
        }
    }
    pub fn borrow_mut(&self) -> RefMut<T> {
        self.expect_free();
        let borrows = self.state();
        *borrows = -1;
        RefMut {
            slot: self.place(),
            borrows,
        }
    }
    pub fn try_borrow(&self) -> Result<Ref<T>, BorrowError> {
        if *self.state() >= 0 {
            Ok(RefCell::borrow(self))
        } else {
            Err(BorrowError(()))
        }
    }
    pub fn try_borrow_mut(&self) -> Result<RefMut<T>, BorrowMutError> {
        if *self.state() == 0 {
            Ok(RefCell::borrow_mut(self))
        } else {
            Err(BorrowMutError(()))
        }
    }
    fn expect_free(&self) {
        assert!(*self.state() == 0, "RefCell already borrowed");
    }

    pub fn replace(&self, value: T) -> T {
        self.expect_free();
        mem::replace(self.place(), value)
    }
    pub fn replace_with<F: FnOnce(&mut T) -> T>(&self, f: F) -> T {
        let guard = RefCell::borrow_mut(self);
        let value = f(guard.slot);
        mem::replace(guard.slot, value)
    }
    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.replace(T::default())
    }
    pub fn swap(&self, other: &RefCell<T>) {
        let mine = RefCell::borrow_mut(self);
        other.expect_free();
        mem::swap(mine.slot, other.place());
    }
    pub fn get_mut(&mut self) -> &mut T {
        self.place()
    }
    pub fn into_inner(self) -> T {
        let value = read(&*self.place());
        leak(self);
        value
    }
}

impl<T> Owner for RefCell<T> {
    fn release(&mut self) {
        mem::drop_in_place(self.place());
    }
}
impl<T: Clone> Clone for RefCell<T> {
    fn clone(&self) -> RefCell<T> {
        RefCell::new(T::clone(RefCell::borrow(self).value))
    }
}
impl<T: Default> Default for RefCell<T> {
    fn default() -> RefCell<T> {
        RefCell::new(T::default())
    }
}
impl<T> From<T> for RefCell<T> {
    fn from(value: T) -> RefCell<T> {
        RefCell::new(value)
    }
}
impl<T: Eq> Eq for RefCell<T> {}
impl<T: PartialEq> PartialEq for RefCell<T> {
    fn eq(&self, other: &Self) -> bool {
        *RefCell::borrow(self).value == *RefCell::borrow(other).value
    }
}
impl<T: PartialOrd> PartialOrd for RefCell<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        T::partial_cmp(RefCell::borrow(self).value, RefCell::borrow(other).value)
    }
    fn lt(&self, other: &Self) -> bool {
        *RefCell::borrow(self).value < *RefCell::borrow(other).value
    }
    fn le(&self, other: &Self) -> bool {
        *RefCell::borrow(self).value <= *RefCell::borrow(other).value
    }
    fn gt(&self, other: &Self) -> bool {
        *RefCell::borrow(self).value > *RefCell::borrow(other).value
    }
    fn ge(&self, other: &Self) -> bool {
        *RefCell::borrow(self).value >= *RefCell::borrow(other).value
    }
}
impl<T: Ord> Ord for RefCell<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        T::cmp(RefCell::borrow(self).value, RefCell::borrow(other).value)
    }
}
impl<T: Debug> Debug for RefCell<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("RefCell");
        match self.try_borrow() {
            Ok(guard) => fields.field("value", guard.value),
            Err(_) => fields.field("value", &Absent("<borrowed>")),
        };
        fields.finish()
    }
}

/// What `{:?}` writes for contents that it cannot look at.
pub(crate) struct Absent(pub(crate) &str);

impl Debug for Absent {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl Debug for BorrowError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("BorrowError")
    }
}
impl Debug for BorrowMutError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("BorrowMutError")
    }
}

pub struct Ref<'a, T> {
    value: &T,
    borrows: &mut i32,
}

/// One more guard of the same cell.
fn share<T, U>(whole: &Ref<T>, value: &U) -> Ref<U> {
    *whole.borrows += 1;
    Ref {
        value,
        borrows: whole.borrows,
    }
}

impl<T> Ref<T> {
    pub fn clone(whole: &Ref<T>) -> Ref<T> {
        share(whole, whole.value)
    }
    pub fn map<U, F: FnOnce(&T) -> &U>(whole: Ref<T>, f: F) -> Ref<U> {
        share(&whole, f(whole.value))
    }
    pub fn filter_map<U, F: FnOnce(&T) -> Option<&U>>(
        whole: Ref<T>,
        f: F,
    ) -> Result<Ref<U>, Ref<T>> {
        match f(whole.value) {
            Some(part) => Ok(share(&whole, part)),
            None => Err(whole),
        }
    }
    pub fn map_split<U, V, F: FnOnce(&T) -> (&U, &V)>(whole: Ref<T>, f: F) -> (Ref<U>, Ref<V>) {
        let (first, second) = f(whole.value);
        (share(&whole, first), share(&whole, second))
    }
}
impl<T> Deref for Ref<T> {
    type Target = T;
    fn deref(&self) -> &T {
        self.value
    }
}
impl<T> Drop for Ref<T> {
    fn drop(&mut self) {
        *self.borrows -= 1;
    }
}
impl<T: Debug> Debug for Ref<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        <T as Debug>::fmt(self.value, f)
    }
}

pub struct RefMut<'a, T> {
    slot: &mut T,
    borrows: &mut i32,
}

fn share_mut<T, U>(whole: &RefMut<T>, slot: &mut U) -> RefMut<U> {
    *whole.borrows -= 1;
    RefMut {
        slot,
        borrows: whole.borrows,
    }
}

impl<T> RefMut<T> {
    pub fn map<U, F: FnOnce(&mut T) -> &mut U>(whole: RefMut<T>, f: F) -> RefMut<U> {
        share_mut(&whole, f(whole.slot))
    }
    pub fn filter_map<U, F: FnOnce(&mut T) -> Option<&mut U>>(
        whole: RefMut<T>,
        f: F,
    ) -> Result<RefMut<U>, RefMut<T>> {
        match f(whole.slot) {
            Some(part) => Ok(share_mut(&whole, part)),
            None => Err(whole),
        }
    }
    pub fn map_split<U, V, F: FnOnce(&mut T) -> (&mut U, &mut V)>(
        whole: RefMut<T>,
        f: F,
    ) -> (RefMut<U>, RefMut<V>) {
        let (first, second) = f(whole.slot);
        (share_mut(&whole, first), share_mut(&whole, second))
    }
}
impl<T> Deref for RefMut<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &*self.slot
    }
}
impl<T> DerefMut for RefMut<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.slot
    }
}
impl<T> Drop for RefMut<T> {
    fn drop(&mut self) {
        *self.borrows += 1;
    }
}
impl<T: Debug> Debug for RefMut<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        <T as Debug>::fmt(&*self.slot, f)
    }
}
