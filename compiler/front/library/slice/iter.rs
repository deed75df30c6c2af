//! The iterators over a slice's items.

use crate::intrinsics::{seq_slice, seq_slice_mut};
use crate::iter::flags::TRUSTED;

pub struct Iter<'a, T> {
    pub(crate) slice: &[T],
    pub(crate) front: usize,
    pub(crate) back: usize,
}

impl<T> Iter<T> {
    pub fn as_slice(&self) -> &[T] {
        seq_slice(&*self.slice, self.front, self.back)
    }
}

impl<T> Iterator for Iter<T> {
    type Item = &T;
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
    fn next(&mut self) -> Option<&T> {
        let index = self.front;
        if index >= self.back {
            return None;
        }
        self.front = index + 1;
        Some(&self.slice[index])
    }
    fn count(self) -> usize {
        self.back - self.front
    }
    fn last(mut self) -> Option<&T> {
        self.next_back()
    }
    fn nth(&mut self, n: usize) -> Option<&T> {
        self.front += n.min(self.back - self.front);
        self.next()
    }
}
impl<T> DoubleEndedIterator for Iter<T> {
    fn next_back(&mut self) -> Option<&T> {
        if self.front >= self.back {
            return None;
        }
        self.back -= 1;
        Some(&self.slice[self.back])
    }
    fn nth_back(&mut self, n: usize) -> Option<&T> {
        self.back -= n.min(self.back - self.front);
        self.next_back()
    }
}
impl<T> ExactSizeIterator for Iter<T> {
    fn len(&self) -> usize {
        self.back - self.front
    }
}
impl<T> IntoIterator for &[T] {
    type Item = &T;
    type IntoIter = Iter<T>;
    fn into_iter(self) -> Iter<T> {
        self.iter()
    }
}
impl<T> Clone for Iter<T> {
    fn clone(&self) -> Self {
        *self
    }
}

pub struct IterMut<'a, T> {
    pub(crate) slice: &mut [T],
    pub(crate) front: usize,
    pub(crate) back: usize,
}

impl<T> IterMut<T> {
    pub fn into_slice(self) -> &mut [T] {
        seq_slice_mut(self.slice, self.front, self.back)
    }
    pub fn as_slice(&self) -> &[T] {
        seq_slice(&*self.slice, self.front, self.back)
    }
}

impl<T> Iterator for IterMut<T> {
    type Item = &mut T;
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
    fn next(&mut self) -> Option<&mut T> {
        let index = self.front;
        if index >= self.back {
            return None;
        }
        self.front = index + 1;
        Some(&mut self.slice[index])
    }
    fn last(mut self) -> Option<&mut T> {
        self.next_back()
    }
    fn nth(&mut self, n: usize) -> Option<&mut T> {
        self.front += n.min(self.back - self.front);
        self.next()
    }
}
impl<T> DoubleEndedIterator for IterMut<T> {
    fn next_back(&mut self) -> Option<&mut T> {
        if self.front >= self.back {
            return None;
        }
        self.back -= 1;
        Some(&mut self.slice[self.back])
    }
    fn nth_back(&mut self, n: usize) -> Option<&mut T> {
        self.back -= n.min(self.back - self.front);
        self.next_back()
    }
}
impl<T> ExactSizeIterator for IterMut<T> {
    fn len(&self) -> usize {
        self.back - self.front
    }
}
impl<T> IntoIterator for &mut [T] {
    type Item = &mut T;
    type IntoIter = IterMut<T>;
    fn into_iter(self) -> IterMut<T> {
        self.iter_mut()
    }
}

impl<T> Default for Iter<T> {
    fn default() -> Self {
        <&[T]>::default().iter()
    }
}
impl<T> Default for IterMut<T> {
    fn default() -> Self {
        <&mut [T]>::default().iter_mut()
    }
}
impl<T> AsRef<[T]> for Iter<T> {
    fn as_ref(&self) -> &[T] {
        self.as_slice()
    }
}
impl<T> AsRef<[T]> for IterMut<T> {
    fn as_ref(&self) -> &[T] {
        self.as_slice()
    }
}
