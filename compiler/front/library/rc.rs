//! `Rc`, which is the value that it holds: that can change only through a cell, which has its own
//! location. Owners are not counted, so nothing here tells how many there are.

use crate::borrow::Borrow;
use crate::ops::Deref;

#[derive(Default, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rc<T>(pub(crate) T);

impl<T> Rc<T> {
    pub fn new(value: T) -> Rc<T> {
        Rc(value)
    }
}

impl<T> Clone for Rc<T> {
    fn clone(&self) -> Rc<T> {
        *self
    }
}
impl<T> Deref for Rc<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}
impl<T> AsRef<T> for Rc<T> {
    fn as_ref(&self) -> &T {
        &self.0
    }
}
impl<T> Borrow<T> for Rc<T> {
    fn borrow(&self) -> &T {
        &self.0
    }
}
impl<T> From<T> for Rc<T> {
    fn from(value: T) -> Rc<T> {
        Rc(value)
    }
}
impl<T> From<Vec<T>> for Rc<[T]> {
    fn from(vec: Vec<T>) -> Rc<[T]> {
        Rc(vec.items)
    }
}
impl From<&str> for Rc<str> {
    fn from(text: &str) -> Rc<str> {
        Rc(*text)
    }
}
