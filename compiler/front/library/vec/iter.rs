//! The iterators that take items out of a vector.

use crate::intrinsics::{needs_drop, read};
use crate::iter::flags::{OWNS_VECTOR, TRUSTED};
use crate::mem::{Owner, view};
use crate::slice::Iter;

pub struct IntoIter<T>(pub(crate) Iter<T>);
pub type Drain<T> = IntoIter<T>;

impl<T> IntoIter<T> {
    pub fn as_slice(&self) -> &[T] {
        self.0.as_slice()
    }
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        view(
            self,
            |rest| read(rest.as_slice()),
            |items| Vec { items }.into_iter(),
        )
    }
}

impl<T> AsRef<[T]> for IntoIter<T> {
    fn as_ref(&self) -> &[T] {
        self.as_slice()
    }
}
impl<T> Default for IntoIter<T> {
    fn default() -> Self {
        Vec::new().into_iter()
    }
}
impl<T> Owner for IntoIter<T> {
    fn release(&mut self) {
        drop(read(self.as_slice()));
    }
}
impl<T> Iterator for IntoIter<T> {
    type Item = T;
    const FLAGS: u16 = TRUSTED | OWNS_VECTOR;
    fn known_length(&self) -> usize {
        self.len()
    }
    fn next(&mut self) -> Option<T> {
        Some(read(self.0.next()?))
    }
}
impl<T> DoubleEndedIterator for IntoIter<T> {
    fn next_back(&mut self) -> Option<T> {
        Some(read(self.0.next_back()?))
    }
}
impl<T> ExactSizeIterator for IntoIter<T> {
    fn len(&self) -> usize {
        self.0.len()
    }
}
impl<T: Clone> Clone for IntoIter<T> {
    fn clone(&self) -> Self {
        self.as_slice().to_vec().into_iter()
    }
}

pub struct ExtractIf<'a, T, F> {
    pub(crate) vec: &mut Vec<T>,
    pub(crate) index: usize,
    pub(crate) count: usize,
    pub(crate) test: F,
}
impl<T, F: FnMut(&mut T) -> bool> Iterator for ExtractIf<T, F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        while self.count > 0 {
            self.count -= 1;
            if (self.test)(&mut self.vec.items[self.index]) {
                return Some(self.vec.remove(self.index));
            }
            self.index += 1;
        }
        None
    }
}

/// Takes the new items only when it is dropped.
pub struct Splice<'a, I: Iterator> {
    pub(crate) removed: Drain<I::Item>,
    pub(crate) vec: &mut Vec<I::Item>,
    pub(crate) start: usize,
    pub(crate) with: I,
}

impl<I: Iterator> Iterator for Splice<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.removed.next()
    }
}
impl<I: Iterator> DoubleEndedIterator for Splice<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.removed.next_back()
    }
}
impl<I: Iterator> ExactSizeIterator for Splice<I> {
    fn len(&self) -> usize {
        self.removed.len()
    }
}
impl<I: Iterator> Drop for Splice<I> {
    fn drop(&mut self) {
        if needs_drop::<I::Item>() {
            while self.removed.next().is_some() {}
        }
        let mut rest = self.vec.split_off(self.start);
        <Vec<I::Item> as Extend<I::Item>>::extend(self.vec, &mut self.with);
        self.vec.append(&mut rest);
    }
}
