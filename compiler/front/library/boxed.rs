//! `Box`, which is the value that it holds.

use crate::borrow::Cow;
use crate::cmp::Ordering;
use crate::hash::{Hash, Hasher};
use crate::intrinsics::{alloc, seq_empty, seq_to_array};
use crate::iter::flags::untrusted;
use crate::ops::{Deref, DerefMut};
use crate::slice::{Iter, IterMut};
use crate::vec::IntoIter;

pub struct Box<T>(pub(crate) T);

impl<T> Box<T> {
    pub fn new(value: T) -> Box<T> {
        Box(value)
    }
    pub fn leak<'a>(boxed: Box<T>) -> &'a mut T {
        alloc(*boxed)
    }
}

impl<T> Deref for Box<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &**self
    }
}
impl<T> DerefMut for Box<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut **self
    }
}
impl<T> AsRef<T> for Box<T> {
    fn as_ref(&self) -> &T {
        &**self
    }
}
impl<T> AsMut<T> for Box<T> {
    fn as_mut(&mut self) -> &mut T {
        &mut **self
    }
}
impl<T> From<T> for Box<T> {
    fn from(value: T) -> Box<T> {
        Box(value)
    }
}
impl<T: Clone> Clone for Box<T> {
    fn clone(&self) -> Box<T> {
        Box(T::clone(&**self))
    }
}
impl<T: Clone> Clone for Box<[T]> {
    fn clone(&self) -> Box<[T]> {
        Box(self.0.to_vec().items)
    }
}
impl Clone for Box<str> {
    fn clone(&self) -> Box<str> {
        *self
    }
}
impl<T: Default> Default for Box<T> {
    fn default() -> Box<T> {
        Box(T::default())
    }
}
impl<T> Default for Box<[T]> {
    fn default() -> Self {
        Box(seq_empty())
    }
}
impl Default for Box<str> {
    fn default() -> Self {
        Box(*"")
    }
}

impl<T: Hash> Hash for Box<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(&**self, state);
    }
}
impl<T: Eq> Eq for Box<T> {}
impl<T: PartialEq> PartialEq for Box<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
    fn ne(&self, other: &Self) -> bool {
        **self != **other
    }
}
impl<T: PartialOrd> PartialOrd for Box<T> {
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
impl<T: Ord> Ord for Box<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        T::cmp(&**self, &**other)
    }
}

impl<I: Iterator> Iterator for Box<I> {
    type Item = I::Item;
    const FLAGS: u16 = untrusted(I::FLAGS);
    fn next(&mut self) -> Option<I::Item> {
        I::next(&mut **self)
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        I::nth(&mut **self, n)
    }
}
impl<I: DoubleEndedIterator> DoubleEndedIterator for Box<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        I::next_back(&mut **self)
    }
    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        I::nth_back(&mut **self, n)
    }
}
impl<I: ExactSizeIterator> ExactSizeIterator for Box<I> {
    fn len(&self) -> usize {
        I::len(&**self)
    }
}

impl<T> IntoIterator for Box<[T]> {
    type Item = T;
    type IntoIter = IntoIter<T>;
    fn into_iter(self) -> IntoIter<T> {
        Vec { items: *self }.into_iter()
    }
}
impl<T> IntoIterator for &Box<[T]> {
    type Item = &T;
    type IntoIter = Iter<T>;
    fn into_iter(self) -> Iter<T> {
        self.0.iter()
    }
}
impl<T> IntoIterator for &mut Box<[T]> {
    type Item = &mut T;
    type IntoIter = IterMut<T>;
    fn into_iter(self) -> IterMut<T> {
        self.0.iter_mut()
    }
}

impl<T> From<Vec<T>> for Box<[T]> {
    fn from(vec: Vec<T>) -> Box<[T]> {
        Box(vec.items)
    }
}
impl<T: Clone> From<&[T]> for Box<[T]> {
    fn from(items: &[T]) -> Box<[T]> {
        Box(items.to_vec().items)
    }
}
impl<T: Clone> From<&mut [T]> for Box<[T]> {
    fn from(items: &mut [T]) -> Self {
        Box(items.to_vec().items)
    }
}
impl<T, const N: usize> From<[T; N]> for Box<[T]> {
    fn from(items: [T; N]) -> Self {
        Box(crate::vec::from_array(items).items)
    }
}
impl<T: Clone> From<Cow<[T]>> for Box<[T]> {
    fn from(items: Cow<[T]>) -> Self {
        Box(items.into_owned().items)
    }
}
impl From<Box<str>> for Box<[u8]> {
    fn from(text: Box<str>) -> Self {
        Box(text.0.bytes)
    }
}
impl<T, const N: usize> TryFrom<Box<[T]>> for Box<[T; N]> {
    type Error = Box<[T]>;
    fn try_from(items: Box<[T]>) -> Result<Self, Box<[T]>> {
        if items.0.len() == N {
            Ok(Box(seq_to_array(*items)))
        } else {
            Err(items)
        }
    }
}
impl<T, const N: usize> TryFrom<Vec<T>> for Box<[T; N]> {
    type Error = Vec<T>;
    fn try_from(vec: Vec<T>) -> Result<Self, Vec<T>> {
        Ok(Box(<[T; N] as TryFrom<Vec<T>>>::try_from(vec)?))
    }
}
impl<T> From<Box<[T]>> for Vec<T> {
    fn from(items: Box<[T]>) -> Vec<T> {
        Vec { items: *items }
    }
}
impl<T> FromIterator<T> for Box<[T]> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Box<[T]> {
        Box(items.into_iter().collect::<Vec<T>>().items)
    }
}
impl From<&str> for Box<str> {
    fn from(text: &str) -> Box<str> {
        Box(*text)
    }
}
impl From<String> for Box<str> {
    fn from(text: String) -> Box<str> {
        Box(text.text)
    }
}
