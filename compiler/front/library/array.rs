//! Arrays. Most of their methods are those of slices.

use crate::cmp::Ordering;
use crate::intrinsics::{
    array_items, is_scalar, needs_drop, read, retype, seq_empty, seq_push, seq_to_array,
};
use crate::iter::flags::TRUSTED;
use crate::mem::{ManuallyDrop, Owner, view};
use crate::ops::{Index, IndexMut};
use crate::slice::{Iter, IterMut, SliceIndex};

pub fn from_fn<T, const N: usize, F: FnMut(usize) -> T>(mut f: F) -> [T; N] {
    let mut items = seq_empty();
    for index in 0..N {
        items = seq_push(items, f(index));
    }
    seq_to_array(items)
}

pub fn from_ref<T>(item: &T) -> &[T; 1] {
    retype::<ManuallyDrop<[T; 1]>, &[T; 1]>(ManuallyDrop::new([read(item)]))
}
pub fn from_mut<T>(item: &mut T) -> &mut [T; 1] {
    view(
        item,
        |item| [read(item)],
        |items| read(&ManuallyDrop::new(items)[0]),
    )
}

pub fn repeat<T: Clone, const N: usize>(value: T) -> [T; N] {
    seq_to_array(crate::vec::from_elem(value, N).items)
}

/// The length must be `N`.
pub(crate) fn of_slice_mut<T, const N: usize>(items: &mut [T]) -> &mut [T; N] {
    view(
        items,
        |items| seq_to_array(read(items)),
        |array| array_items(array),
    )
}

impl<T, const N: usize> [T; N] {
    pub fn map<F: FnMut(T) -> U, U>(self, mut f: F) -> [U; N] {
        if needs_drop::<T>() {
            let items = ManuallyDrop::new(self);
            from_fn(|index| f(read(&items[index])))
        } else {
            from_fn(|index| f(self[index]))
        }
    }
    pub fn as_slice(&self) -> &[T] {
        self
    }
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        self
    }
    pub fn each_ref(&self) -> [&T; N] {
        from_fn(|index| &self[index])
    }
    pub fn each_mut(&mut self) -> [&mut T; N] {
        from_fn(|index| &mut self[index])
    }
}

impl<T: Clone, const N: usize> Clone for [T; N] {
    fn clone(&self) -> Self {
        if is_scalar::<T>() {
            *self
        } else {
            from_fn(|index| T::clone(&self[index]))
        }
    }
}
impl<T: Default, const N: usize> Default for [T; N] {
    fn default() -> Self {
        from_fn(|_| T::default())
    }
}
impl<T, const N: usize> AsRef<[T]> for [T; N] {
    fn as_ref(&self) -> &[T] {
        self
    }
}
impl<T, const N: usize> AsMut<[T]> for [T; N] {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}

impl<T, I: SliceIndex<[T]>, const N: usize> Index<I> for [T; N] {
    type Output = I::Output;
    fn index(&self, index: I) -> &I::Output {
        index.part(self.as_slice())
    }
}
impl<T, I: SliceIndex<[T]>, const N: usize> IndexMut<I> for [T; N] {
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        index.part_mut(self.as_mut_slice())
    }
}

impl<T: Eq, const N: usize> Eq for [T; N] {}
impl<T: PartialEq<U>, U, const N: usize> PartialEq<[U; N]> for [T; N] {
    fn eq(&self, other: &[U; N]) -> bool {
        *self.as_slice() == *other.as_slice()
    }
}
impl<T: PartialEq<U>, U, const N: usize> PartialEq<[U]> for [T; N] {
    fn eq(&self, other: &[U]) -> bool {
        *self.as_slice() == *other
    }
}
impl<T: PartialEq<U>, U, const N: usize> PartialEq<&[U]> for [T; N] {
    fn eq(&self, other: &&[U]) -> bool {
        *self.as_slice() == **other
    }
}
impl<T: PartialEq<U>, U, const N: usize> PartialEq<&mut [U]> for [T; N] {
    fn eq(&self, other: &&mut [U]) -> bool {
        *self.as_slice() == **other
    }
}
impl<T: PartialEq<U>, U, const N: usize> PartialEq<[U; N]> for [T] {
    fn eq(&self, other: &[U; N]) -> bool {
        *self == *other.as_slice()
    }
}
impl<T: PartialEq<U>, U, const N: usize> PartialEq<[U; N]> for &[T] {
    fn eq(&self, other: &[U; N]) -> bool {
        **self == *other.as_slice()
    }
}
impl<T: PartialEq<U>, U, const N: usize> PartialEq<[U; N]> for &mut [T] {
    fn eq(&self, other: &[U; N]) -> bool {
        **self == *other.as_slice()
    }
}
impl<T: PartialOrd, const N: usize> PartialOrd for [T; N] {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(self.as_slice(), other.as_slice())
    }
}
impl<T: Ord, const N: usize> Ord for [T; N] {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(self.as_slice(), other.as_slice())
    }
}

impl<T, const N: usize> IntoIterator for [T; N] {
    type Item = T;
    type IntoIter = IntoIter<T, N>;
    const FIXED_LENGTH: Option<usize> = Some(N);
    fn into_iter(self) -> IntoIter<T, N> {
        IntoIter {
            items: self,
            front: 0,
            back: N,
        }
    }
}
impl<T, const N: usize> IntoIterator for &[T; N] {
    type Item = &T;
    type IntoIter = Iter<T>;
    const FIXED_LENGTH: Option<usize> = Some(N);
    fn into_iter(self) -> Iter<T> {
        self.as_slice().iter()
    }
}
impl<T, const N: usize> IntoIterator for &mut [T; N] {
    type Item = &mut T;
    type IntoIter = IterMut<T>;
    const FIXED_LENGTH: Option<usize> = Some(N);
    fn into_iter(self) -> IterMut<T> {
        self.as_mut_slice().iter_mut()
    }
}

pub struct IntoIter<T, const N: usize> {
    items: [T; N],
    front: usize,
    back: usize,
}

impl<T, const N: usize> IntoIter<T, N> {
    pub fn as_slice(&self) -> &[T] {
        &self.items[self.front..self.back]
    }
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.items[self.front..self.back]
    }
}

impl<T: Clone, const N: usize> Clone for IntoIter<T, N> {
    fn clone(&self) -> Self {
        let mut copy = *self;
        for index in self.front..self.back {
            copy.items[index] = T::clone(&self.items[index]);
        }
        copy
    }
}
impl<T, const N: usize> Owner for IntoIter<T, N> {
    fn release(&mut self) {
        drop(read(&self.items[self.front..self.back]));
    }
}
impl<T, const N: usize> Iterator for IntoIter<T, N> {
    type Item = T;
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
    fn next(&mut self) -> Option<T> {
        let index = self.front;
        if index >= self.back {
            return None;
        }
        self.front = index + 1;
        Some(read(&self.items[index]))
    }
}
impl<T, const N: usize> DoubleEndedIterator for IntoIter<T, N> {
    fn next_back(&mut self) -> Option<T> {
        if self.front >= self.back {
            return None;
        }
        self.back -= 1;
        Some(read(&self.items[self.back]))
    }
}
impl<T, const N: usize> ExactSizeIterator for IntoIter<T, N> {
    fn len(&self) -> usize {
        self.back - self.front
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TryFromSliceError(());

impl<T: Copy, const N: usize> TryFrom<&[T]> for [T; N] {
    type Error = TryFromSliceError;
    fn try_from(slice: &[T]) -> Result<[T; N], TryFromSliceError> {
        if slice.len() == N {
            Ok(seq_to_array(*slice))
        } else {
            Err(TryFromSliceError(()))
        }
    }
}
impl<T, const N: usize> TryFrom<&[T]> for &[T; N] {
    type Error = TryFromSliceError;
    fn try_from(slice: &[T]) -> Result<&[T; N], TryFromSliceError> {
        if slice.len() == N {
            Ok(&seq_to_array(*slice))
        } else {
            Err(TryFromSliceError(()))
        }
    }
}

impl<T: Copy, const N: usize> TryFrom<&mut [T]> for [T; N] {
    type Error = TryFromSliceError;
    fn try_from(slice: &mut [T]) -> Result<[T; N], TryFromSliceError> {
        if slice.len() == N {
            Ok(seq_to_array(*slice))
        } else {
            Err(TryFromSliceError(()))
        }
    }
}
impl<T, const N: usize> TryFrom<&mut [T]> for &mut [T; N] {
    type Error = TryFromSliceError;
    fn try_from(slice: &mut [T]) -> Result<&mut [T; N], TryFromSliceError> {
        slice.as_mut_array().ok_or(TryFromSliceError(()))
    }
}
impl<T> From<[T; 2]> for (T, T) {
    fn from([a, b]: [T; 2]) -> Self {
        (a, b)
    }
}
impl<T> From<(T, T)> for [T; 2] {
    fn from((a, b): (T, T)) -> Self {
        [a, b]
    }
}
impl<T> From<[T; 3]> for (T, T, T) {
    fn from([a, b, c]: [T; 3]) -> Self {
        (a, b, c)
    }
}
impl<T> From<(T, T, T)> for [T; 3] {
    fn from((a, b, c): (T, T, T)) -> Self {
        [a, b, c]
    }
}
impl<T> From<[T; 4]> for (T, T, T, T) {
    fn from([a, b, c, d]: [T; 4]) -> Self {
        (a, b, c, d)
    }
}
impl<T> From<(T, T, T, T)> for [T; 4] {
    fn from((a, b, c, d): (T, T, T, T)) -> Self {
        [a, b, c, d]
    }
}
/// The bytes of an integer, whatever their number.
pub(crate) trait ByteArray {
    fn from_byte_seq(bytes: [u8]) -> Self;
    fn byte_at(&self, index: usize) -> u8;
}

impl<const N: usize> ByteArray for [u8; N] {
    fn from_byte_seq(bytes: [u8]) -> Self {
        seq_to_array(bytes)
    }
    fn byte_at(&self, index: usize) -> u8 {
        self[index]
    }
}
