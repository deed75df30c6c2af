//! `Vec`, which is a list. It keeps no capacity, but asking for more than std allows panics.

mod compare;
mod convert;
mod iter;
mod sample;

use crate::clone::clones_copies;
use crate::intrinsics::{
    array_items, has_custom_clone, is_plain_data, max_items, needs_drop, forgotten, open_choice, read, retype,
    seq_append, seq_copy, seq_empty, seq_insert, seq_len, seq_push, seq_remove, seq_repeat,
    seq_slice, write,
};
use crate::iter::{Facts, asks_size_hint};
use crate::ops::{Deref, DerefMut};
use crate::slice::{Iter, IterMut, Span};

pub use crate::vec::iter::{Drain, ExtractIf, IntoIter, Splice};

pub struct Vec<T> {
    pub(crate) items: [T],
}

/// `vec![a, b, c]`
pub fn from_array<T, const N: usize>(items: [T; N]) -> Vec<T> {
    Vec {
        items: array_items(items),
    }
}

/// `vec![value; count]`
pub fn from_elem<T: Clone>(value: T, count: usize) -> Vec<T> {
    check_capacity::<T>(count);
    if is_plain_data::<T>() {
        return Vec {
            items: seq_repeat(value, count),
        };
    }
    let mut items = seq_empty();
    for _ in 1..count {
        items = seq_push(items, T::clone(&value));
    }
    if count > 0 {
        items = seq_push(items, value);
    }
    Vec { items }
}

/// Panics as std does before it asks for more than `isize::MAX` bytes.
pub(crate) fn check_capacity<T>(count: usize) {
    assert!(count <= max_items::<T>(), "capacity overflow");
}

/// Any number from `len` on. What was reserved is not remembered.
pub(crate) fn any_capacity(len: usize) -> usize {
    let bit = || forgotten("the capacity of a collection") as usize;
    let four = || bit() | bit() << 1 | bit() << 2 | bit() << 3;
    let sixteen = || four() | four() << 4 | four() << 8 | four() << 12;
    len.max(sixteen() | sixteen() << 16 | sixteen() << 32 | sixteen() << 48)
}

/// A collection of `T` makes room for the items before it takes them.
pub(crate) fn reserve_for<T, I: Iterator>(items: &I) {
    asks_size_hint::<I>();
    if I::MAY_BE_HUGE {
        check_capacity::<T>(I::known_length(items));
    }
}

impl<T> Vec<T> {
    pub fn new() -> Vec<T> {
        Vec { items: seq_empty() }
    }
    pub fn with_capacity(capacity: usize) -> Vec<T> {
        check_capacity::<T>(capacity);
        Vec::new()
    }
    pub fn reserve(&mut self, additional: usize) {
        check_capacity::<T>(self.len().strict_add(additional));
    }
    pub fn reserve_exact(&mut self, additional: usize) {
        self.reserve(additional);
    }
    pub fn capacity(&self) -> usize {
        any_capacity(self.len())
    }
    pub fn shrink_to(&mut self, capacity: usize) {}
    pub fn shrink_to_fit(&mut self) {}

    pub fn len(&self) -> usize {
        seq_len(&self.items)
    }
    pub fn is_empty(&self) -> bool {
        seq_len(&self.items) == 0
    }
    pub fn as_slice(&self) -> &[T] {
        &self.items
    }
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.items
    }
    pub fn into_boxed_slice(self) -> Box<[T]> {
        Box::new(self.items)
    }
    pub fn leak<'a>(self) -> &'a mut [T] {
        Box::leak(self.into_boxed_slice())
    }

    pub fn push(&mut self, value: T) {
        write(&mut self.items, seq_push(read(&self.items), value));
    }
    pub fn push_mut(&mut self, value: T) -> &mut T {
        self.push(value);
        &mut self.items[self.len() - 1]
    }
    pub fn pop(&mut self) -> Option<T> {
        let items = &self.items;
        if items.is_empty() {
            return None;
        }
        let last = read(&items[items.len() - 1]);
        write(&mut self.items, read(items.before(items.len() - 1)));
        Some(last)
    }
    pub fn pop_if<F: FnOnce(&mut T) -> bool>(&mut self, test: F) -> Option<T> {
        if test(self.items.last_mut()?) {
            self.pop()
        } else {
            None
        }
    }

    pub fn insert(&mut self, index: usize, value: T) {
        assert!(index <= self.len(), "insertion index should be <= len");
        write(&mut self.items, seq_insert(read(&self.items), index, value));
    }
    pub fn insert_mut(&mut self, index: usize, value: T) -> &mut T {
        self.insert(index, value);
        &mut self.items[index]
    }
    pub fn remove(&mut self, index: usize) -> T {
        assert!(index < self.len(), "removal index should be < len");
        let removed = read(&self.items[index]);
        write(
            &mut self.items,
            seq_remove(read(&self.items), index, index + 1),
        );
        removed
    }
    pub fn swap_remove(&mut self, index: usize) -> T {
        assert!(index < self.len(), "swap_remove index should be < len");
        let removed = read(&self.items[index]);
        let last = self.len() - 1;
        write(&mut self.items[index], read(&self.items[last]));
        write(&mut self.items, read(self.items.before(last)));
        removed
    }

    pub fn clear(&mut self) {
        self.items = seq_empty();
    }
    pub fn truncate(&mut self, len: usize) {
        if len < self.len() {
            if needs_drop::<T>() {
                self.split_off(len);
            } else {
                self.items = *self.items.before(len);
            }
        }
    }
    pub fn resize(&mut self, len: usize, value: T)
    where
        T: Clone,
    {
        if len > self.len() {
            check_capacity::<T>(len);
            write(
                &mut self.items,
                seq_append(read(&self.items), from_elem(value, len - self.len()).items),
            );
        } else {
            self.truncate(len);
        }
    }
    pub fn resize_with<F: FnMut() -> T>(&mut self, len: usize, mut f: F) {
        check_capacity::<T>(len);
        self.truncate(len);
        while self.len() < len {
            self.push(f());
        }
    }

    pub fn append(&mut self, other: &mut Vec<T>) {
        write(
            &mut self.items,
            seq_append(read(&self.items), read(&other.items)),
        );
        write(&mut other.items, seq_empty());
    }
    pub fn extend_from_slice(&mut self, other: &[T])
    where
        T: Clone,
    {
        if is_plain_data::<T>() {
            write(&mut self.items, seq_append(read(&self.items), read(other)));
        } else {
            let clones = other.to_vec().items;
            write(&mut self.items, seq_append(read(&self.items), clones));
        }
    }
    pub fn extend_from_within<R: Span>(&mut self, range: R)
    where
        T: Clone,
    {
        let (start, end) = range.ends(self.len());
        let clones = seq_slice(&self.items, start, end).to_vec().items;
        write(&mut self.items, seq_append(read(&self.items), clones));
    }
    pub fn split_off(&mut self, at: usize) -> Vec<T> {
        let items = &self.items;
        assert!(at <= items.len(), "`at` split index should be <= len");
        let back = seq_copy(items.after(at));
        write(&mut self.items, read(items.before(at)));
        Vec { items: back }
    }

    /// Removes the items at once. Nobody can look at the vector until the iterator is gone.
    pub fn drain<R: Span>(&mut self, range: R) -> Drain<T> {
        let (start, end) = range.ends(self.len());
        let drained = Vec {
            items: seq_copy(seq_slice(&self.items, start, end)),
        };
        write(&mut self.items, seq_remove(read(&self.items), start, end));
        drained.into_iter()
    }

    pub fn splice<R: Span, I: IntoIterator<Item = T>>(
        &mut self,
        range: R,
        with: I,
    ) -> Splice<I::IntoIter> {
        let (start, _) = range.ends(self.len());
        Splice {
            removed: self.drain(range),
            vec: self,
            start,
            with: with.into_iter(),
        }
    }
    pub fn extract_if<R: Span, F: FnMut(&mut T) -> bool>(
        &mut self,
        range: R,
        test: F,
    ) -> ExtractIf<T, F> {
        let (start, end) = range.ends(self.len());
        let count = seq_slice(&self.items, start, end).len();
        ExtractIf {
            vec: self,
            index: start,
            count,
            test,
        }
    }
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        let items = &self.items;
        let mut kept = seq_empty();
        for index in 0..items.len() {
            if keep(&items[index]) {
                kept = seq_push(kept, read(&items[index]));
            } else if needs_drop::<T>() {
                drop(read(&items[index]));
            }
        }
        write(&mut self.items, kept);
    }
    pub fn retain_mut<F: FnMut(&mut T) -> bool>(&mut self, mut keep: F) {
        let mut kept = seq_empty();
        for mut item in read(&*self) {
            if keep(&mut item) {
                kept = seq_push(kept, item);
            }
        }
        write(&mut self.items, kept);
    }

    pub fn dedup(&mut self)
    where
        T: PartialEq,
    {
        self.dedup_by(|a, b| *a == *b);
    }
    pub fn dedup_by_key<F: FnMut(&mut T) -> K, K: PartialEq>(&mut self, mut key: F) {
        self.dedup_by(|a, b| key(a) == key(b));
    }
    pub fn dedup_by<F: FnMut(&mut T, &mut T) -> bool>(&mut self, mut same: F) {
        let items = &self.items;
        if items.is_empty() {
            return;
        }
        let mut kept = seq_empty();
        let mut previous = read(&items[0]);
        for index in 1..items.len() {
            let mut item = read(&items[index]);
            if !same(&mut item, &mut previous) {
                kept = seq_push(kept, previous);
                previous = item;
            }
        }
        write(&mut self.items, seq_push(kept, previous));
    }
}

impl<T> Deref for Vec<T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.items
    }
}
impl<T> DerefMut for Vec<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
impl<T> AsRef<[T]> for Vec<T> {
    fn as_ref(&self) -> &[T] {
        &self.items
    }
}
impl<T> AsMut<[T]> for Vec<T> {
    fn as_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
impl<T> Default for Vec<T> {
    fn default() -> Vec<T> {
        Vec::new()
    }
}
impl<T: Clone> Clone for Vec<T> {
    fn clone(&self) -> Vec<T> {
        self.items.to_vec()
    }
}

impl<T> FromIterator<T> for Vec<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Vec<T> {
        let items = items.into_iter();
        reserve_for::<T, I::IntoIter>(&items);
        if <I::IntoIter>::MAY_SKIP_IN_PLACE
            && items.known_length() == 0
            && open_choice("whether `collect` computes the items that `skip` leaves out")
        {
            return Vec::new();
        }
        Vec {
            items: items.fold(seq_empty(), |seq, item| seq_push(seq, item)),
        }
    }
}
impl<T> Extend<T> for Vec<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let items = items.into_iter();
        reserve_for::<T, I::IntoIter>(&items);
        for item in items {
            self.push(item);
        }
    }
}
impl<T: Copy> Extend<&T> for Vec<T> {
    fn extend<I: IntoIterator<Item = &T>>(&mut self, items: I) {
        if has_custom_clone::<T>() && clones_copies() {
            return <Self as Extend<T>>::extend(self, items.into_iter().cloned());
        }
        let items = items.into_iter();
        reserve_for::<T, I::IntoIter>(&items);
        for item in items {
            self.push(*item);
        }
    }
}

impl<T> IntoIterator for &Vec<T> {
    type Item = &T;
    type IntoIter = Iter<T>;
    fn into_iter(self) -> Iter<T> {
        self.items.iter()
    }
}
impl<T> IntoIterator for &mut Vec<T> {
    type Item = &mut T;
    type IntoIter = IterMut<T>;
    fn into_iter(self) -> IterMut<T> {
        self.items.iter_mut()
    }
}
impl<T> IntoIterator for Vec<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;
    fn into_iter(self) -> IntoIter<T> {
        IntoIter(retype::<Vec<T>, &[T]>(self).iter())
    }
}

impl<T, const N: usize> Vec<[T; N]> {
    pub fn into_flattened(self) -> Vec<T> {
        Vec {
            items: *self.items.as_flattened(),
        }
    }
}
