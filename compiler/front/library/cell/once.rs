//! The cells that are written once.

use crate::cell::Cell;
use crate::cell::ref_cell::Absent;
use crate::fmt::{self, Debug, Formatter};
use crate::ops::{Deref, DerefMut};

pub struct OnceCell<T>(Cell<Option<T>>);

impl<T> OnceCell<T> {
    pub fn new() -> OnceCell<T> {
        OnceCell(Cell::new(None))
    }
    pub fn get(&self) -> Option<&T> {
        Option::as_ref(&*self.0.place())
    }
    pub fn get_mut(&mut self) -> Option<&mut T> {
        Option::as_mut(self.0.place())
    }
    pub fn set(&self, value: T) -> Result<(), T> {
        if self.get().is_some() {
            return Err(value);
        }
        self.0.set(Some(value));
        Ok(())
    }
    pub fn get_or_init<F: FnOnce() -> T>(&self, f: F) -> &T {
        if self.get().is_none() {
            assert!(self.set(f()).is_ok(), "reentrant init");
        }
        self.get().unwrap()
    }
    pub fn take(&mut self) -> Option<T> {
        self.0.take()
    }
    pub fn into_inner(self) -> Option<T> {
        self.0.into_inner()
    }
    pub(crate) fn show(&self, name: &str, f: &mut Formatter) -> fmt::Result
    where
        T: Debug,
    {
        match self.get() {
            Some(value) => f.debug_tuple(name).field(value).finish(),
            None => f.debug_tuple(name).field(&Absent("<uninit>")).finish(),
        }
    }
}
impl<T> Default for OnceCell<T> {
    fn default() -> OnceCell<T> {
        OnceCell::new()
    }
}
impl<T: Clone> Clone for OnceCell<T> {
    fn clone(&self) -> OnceCell<T> {
        OnceCell(Cell::new(self.get().cloned()))
    }
}
impl<T> From<T> for OnceCell<T> {
    fn from(value: T) -> OnceCell<T> {
        OnceCell(Cell::new(Some(value)))
    }
}
impl<T: Eq> Eq for OnceCell<T> {}
impl<T: PartialEq> PartialEq for OnceCell<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}
impl<T: Debug> Debug for OnceCell<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.show("OnceCell", f)
    }
}

pub struct LazyCell<T, F = fn() -> T> {
    value: OnceCell<T>,
    /// It is taken when it starts to run.
    make: Cell<Option<F>>,
}

impl<T, F: FnOnce() -> T> LazyCell<T, F> {
    pub fn new(make: F) -> LazyCell<T, F> {
        LazyCell {
            value: OnceCell::new(),
            make: Cell::new(Some(make)),
        }
    }
    pub fn force(this: &LazyCell<T, F>) -> &T {
        this.value.get_or_init(|| match this.make.take() {
            Some(make) => make(),
            None => panic!("LazyCell instance has previously been poisoned"),
        })
    }
    pub fn force_mut(this: &mut LazyCell<T, F>) -> &mut T {
        LazyCell::force(&*this);
        this.value.get_mut().unwrap()
    }
    pub fn get(this: &LazyCell<T, F>) -> Option<&T> {
        this.value.get()
    }
    pub fn get_mut(this: &mut LazyCell<T, F>) -> Option<&mut T> {
        this.value.get_mut()
    }
    pub(crate) fn is_running(this: &LazyCell<T, F>) -> bool {
        this.value.get().is_none() && this.make.place().is_none()
    }
}
impl<T, F: FnOnce() -> T> Deref for LazyCell<T, F> {
    type Target = T;
    fn deref(&self) -> &T {
        LazyCell::force(self)
    }
}
impl<T, F: FnOnce() -> T> DerefMut for LazyCell<T, F> {
    fn deref_mut(&mut self) -> &mut T {
        LazyCell::force_mut(self)
    }
}
impl<T: Debug, F> Debug for LazyCell<T, F> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.value.show("LazyCell", f)
    }
}
