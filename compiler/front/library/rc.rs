//! `Rc`, which is the value that it holds: that can change only through a cell, which has its own
//! location. Owners are not counted, so nothing here tells how many there are.

use crate::borrow::Borrow;
use crate::cmp::Ordering;
use crate::intrinsics::{has_custom_eq, open_choice};
use crate::laws::is_total;
use crate::ops::Deref;

#[derive(Default, Hash, Eq, Ord)]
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

impl<T: PartialEq> PartialEq for Rc<T> {
    fn eq(&self, other: &Self) -> bool {
        if has_custom_eq::<T>() {
            if passes_for_itself(&self.0) {
                return true;
            }
        }
        self.0 == other.0
    }
    fn ne(&self, other: &Self) -> bool {
        if has_custom_eq::<T>() {
            if passes_for_itself(&self.0) {
                return false;
            }
        }
        self.0 != other.0
    }
}

/// std takes two pointers to one value for equal without comparing it. Here they cannot be told from
/// others, which matters only if comparing the value with itself would do more than give `true`.
fn passes_for_itself<T: PartialEq>(value: &T) -> bool {
    let is_harmless = is_total(is_reflexive::<T>) && is_reflexive(value);
    !is_harmless && open_choice("whether two `Rc`s point to one value, which `==` then skips")
}
fn is_reflexive<T: PartialEq>(value: &T) -> bool {
    *value == *value && !(*value != *value)
}

impl<T: PartialOrd> PartialOrd for Rc<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        T::partial_cmp(&self.0, &other.0)
    }
    fn lt(&self, other: &Self) -> bool {
        self.0 < other.0
    }
    fn le(&self, other: &Self) -> bool {
        self.0 <= other.0
    }
    fn gt(&self, other: &Self) -> bool {
        self.0 > other.0
    }
    fn ge(&self, other: &Self) -> bool {
        self.0 >= other.0
    }
}
