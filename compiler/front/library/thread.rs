//! What `thread_local!` declares. On one thread it is a static that gets its value when it is first used.

use crate::cell::{Cell, OnceCell, RefCell};
use crate::intrinsics::{drops_visibly, unspecified, unsupported};

pub struct LocalKey<T> {
    value: OnceCell<T>,
    make: fn() -> T,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AccessError;

pub(crate) fn key<T>(make: fn() -> T) -> LocalKey<T> {
    if drops_visibly::<T>() {
        unsupported("a `thread_local!` whose destructor runs when the thread ends")
    } else {
        LocalKey {
            value: OnceCell::new(),
            make,
        }
    }
}

impl<T> LocalKey<T> {
    pub fn with<F: FnOnce(&T) -> R, R>(&self, f: F) -> R {
        if self.value.get().is_none() && self.value.set((self.make)()).is_err() {
            unspecified("the value of a `thread_local!` that uses itself");
        }
        f(self.value.get().unwrap())
    }
    pub fn try_with<F: FnOnce(&T) -> R, R>(&self, f: F) -> Result<R, AccessError> {
        Ok(self.with(f))
    }
    fn cell(&self) -> &T {
        self.with(|_| ());
        self.value.get().unwrap()
    }
}

impl<T> LocalKey<Cell<T>> {
    /// The declared value is never made if this comes first.
    pub fn set(&self, value: T) {
        match self.value.get() {
            Some(cell) => cell.set(value),
            None => drop(self.value.set(Cell::new(value))),
        }
    }
    pub fn get(&self) -> T
    where
        T: Copy,
    {
        self.cell().get()
    }
    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.cell().take()
    }
    pub fn replace(&self, value: T) -> T {
        self.cell().replace(value)
    }
}

impl<T> LocalKey<RefCell<T>> {
    pub fn with_borrow<F: FnOnce(&T) -> R, R>(&self, f: F) -> R {
        let guard = RefCell::borrow(self.cell());
        f(&*guard)
    }
    pub fn with_borrow_mut<F: FnOnce(&mut T) -> R, R>(&self, f: F) -> R {
        let mut guard = RefCell::borrow_mut(self.cell());
        f(&mut *guard)
    }
    pub fn set(&self, value: T) {
        match self.value.get() {
            Some(cell) => drop(cell.replace(value)),
            None => drop(self.value.set(RefCell::new(value))),
        }
    }
    pub fn take(&self) -> T
    where
        T: Default,
    {
        self.cell().take()
    }
    pub fn replace(&self, value: T) -> T {
        self.cell().replace(value)
    }
}
