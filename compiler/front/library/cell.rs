//! `Cell` and `RefCell`. Each holds its own location, which every copy of a `&Cell` shares.

use crate::cmp::Ordering;
use crate::intrinsics::{alloc, open_choice};
use crate::mem;
use crate::ops::{Deref, DerefMut};

pub struct Cell<T> {
    slot: &mut T,
}

impl<T> Cell<T> {
    pub fn new(value: T) -> Cell<T> {
        Cell { slot: alloc(value) }
    }
    pub fn from_mut(place: &mut T) -> &Cell<T> {
        &Cell { slot: place }
    }
    pub fn get(&self) -> T
    where
        T: Copy,
    {
        *self.slot
    }
    pub fn set(&self, value: T) {
        *self.slot = value;
    }
    pub fn replace(&self, value: T) -> T {
        mem::replace(self.slot, value)
    }
    pub fn take(&self) -> T
    where
        T: Default,
    {
        mem::take(self.slot)
    }
    pub fn swap(&self, other: &Cell<T>) {
        mem::swap(self.slot, other.slot);
    }
    pub fn update<F: FnOnce(T) -> T>(&self, f: F) {
        self.set(f(*self.slot));
    }
    pub fn get_mut(&mut self) -> &mut T {
        self.slot
    }
    pub fn into_inner(self) -> T {
        *self.slot
    }
}

impl<T: Copy> Clone for Cell<T> {
    fn clone(&self) -> Cell<T> {
        Cell::new(self.get())
    }
}
impl<T: Default> Default for Cell<T> {
    fn default() -> Cell<T> {
        Cell::new(T::default())
    }
}
impl<T> From<T> for Cell<T> {
    fn from(value: T) -> Cell<T> {
        Cell::new(value)
    }
}
impl<T: Eq + Copy> Eq for Cell<T> {}
impl<T: PartialEq + Copy> PartialEq for Cell<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}
impl<T: PartialOrd + Copy> PartialOrd for Cell<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        T::partial_cmp(&self.get(), &other.get())
    }
    fn lt(&self, other: &Self) -> bool {
        self.get() < other.get()
    }
    fn le(&self, other: &Self) -> bool {
        self.get() <= other.get()
    }
    fn gt(&self, other: &Self) -> bool {
        self.get() > other.get()
    }
    fn ge(&self, other: &Self) -> bool {
        self.get() >= other.get()
    }
}
impl<T: Ord + Copy> Ord for Cell<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        T::cmp(&self.get(), &other.get())
    }
}

pub struct RefCell<T> {
    slot: &mut T,
    /// How many `Ref`s there are, or -1 while there is a `RefMut`.
    borrows: &mut i32,
}

pub struct BorrowError(());
pub struct BorrowMutError(());

impl<T> RefCell<T> {
    pub fn new(value: T) -> RefCell<T> {
        RefCell {
            slot: alloc(value),
            borrows: alloc(0),
        }
    }

    pub fn borrow(&self) -> Ref<T> {
        assert!(*self.borrows >= 0, "RefCell already mutably borrowed");
        *self.borrows += 1;
        Ref {
            value: &*self.slot,
            borrows: self.borrows,
        }
    }
    pub fn borrow_mut(&self) -> RefMut<T> {
        self.expect_free();
        *self.borrows = -1;
        RefMut {
            slot: self.slot,
            borrows: self.borrows,
        }
    }
    pub fn try_borrow(&self) -> Result<Ref<T>, BorrowError> {
        if *self.borrows >= 0 {
            Ok(RefCell::borrow(self))
        } else {
            Err(BorrowError(()))
        }
    }
    pub fn try_borrow_mut(&self) -> Result<RefMut<T>, BorrowMutError> {
        if *self.borrows == 0 {
            Ok(self.borrow_mut())
        } else {
            Err(BorrowMutError(()))
        }
    }
    fn expect_free(&self) {
        assert!(*self.borrows == 0, "RefCell already borrowed");
    }

    pub fn replace(&self, value: T) -> T {
        self.expect_free();
        mem::replace(self.slot, value)
    }
    pub fn replace_with<F: FnOnce(&mut T) -> T>(&self, f: F) -> T {
        let guard = self.borrow_mut();
        let value = f(guard.slot);
        mem::replace(self.slot, value)
    }
    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.replace(T::default())
    }
    pub fn swap(&self, other: &RefCell<T>) {
        let mine = self.borrow_mut();
        other.expect_free();
        mem::swap(mine.slot, other.slot);
    }
    pub fn get_mut(&mut self) -> &mut T {
        self.slot
    }
    pub fn into_inner(self) -> T {
        *self.slot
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
        // `Rc` does not compare a value with itself, and cannot tell here that it is one.
        if *self.borrows < 0
            && *other.borrows < 0
            && open_choice("whether two `Rc`s point to one value, which `==` then skips")
        {
            return true;
        }
        *RefCell::borrow(self).value == *RefCell::borrow(other).value
    }
}

pub struct Ref<'a, T> {
    value: &T,
    borrows: &mut i32,
}

impl<T> Ref<T> {
    pub fn map<U, F: FnOnce(&T) -> &U>(whole: Ref<T>, f: F) -> Ref<U> {
        let value = f(whole.value);
        *whole.borrows += 1;
        Ref {
            value,
            borrows: whole.borrows,
        }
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

pub struct RefMut<'a, T> {
    slot: &mut T,
    borrows: &mut i32,
}

impl<T> RefMut<T> {
    pub fn map<U, F: FnOnce(&mut T) -> &mut U>(whole: RefMut<T>, f: F) -> RefMut<U> {
        let slot = f(whole.slot);
        *whole.borrows -= 1;
        RefMut {
            slot,
            borrows: whole.borrows,
        }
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
pub struct OnceCell<T> {
    slot: &mut Option<T>,
}
impl<T> OnceCell<T> {
    pub fn new() -> OnceCell<T> {
        OnceCell { slot: alloc(None) }
    }
    pub fn get(&self) -> Option<&T> {
        Option::as_ref(&*self.slot)
    }
    pub fn set(&self, value: T) -> Result<(), T> {
        if self.slot.is_some() {
            return Err(value);
        }
        *self.slot = Some(value);
        Ok(())
    }
    pub fn get_or_init<F: FnOnce() -> T>(&self, f: F) -> &T {
        if self.slot.is_none() {
            assert!(self.set(f()).is_ok(), "reentrant init");
        }
        self.get().unwrap()
    }
    pub fn into_inner(self) -> Option<T> {
        *self.slot
    }
}
impl<T> Default for OnceCell<T> {
    fn default() -> OnceCell<T> {
        OnceCell::new()
    }
}
impl<T: Clone> Clone for OnceCell<T> {
    fn clone(&self) -> OnceCell<T> {
        OnceCell {
            slot: alloc(self.get().cloned()),
        }
    }
}
impl<T> From<T> for OnceCell<T> {
    fn from(value: T) -> OnceCell<T> {
        OnceCell {
            slot: alloc(Some(value)),
        }
    }
}
impl<T: Eq> Eq for OnceCell<T> {}
impl<T: PartialEq> PartialEq for OnceCell<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}
