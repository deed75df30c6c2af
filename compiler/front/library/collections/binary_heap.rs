//! `BinaryHeap`, which is a sorted list.

use crate::cmp::Ordering;
use crate::collections::shuffled;
use crate::intrinsics::{drops_visibly, is_transparent, open_choice};
use crate::laws::check_heap;
use crate::mem::{self, Owner};
use crate::ops::{Deref, DerefMut};

pub use crate::vec::{Drain, IntoIter};
pub type Iter<'a, T> = IntoIter<&'a T>;

#[derive(Clone)]
pub struct BinaryHeap<T> {
    sorted: Vec<T>,
}

impl<T> BinaryHeap<T> {
    pub fn new() -> BinaryHeap<T> {
        BinaryHeap { sorted: Vec::new() }
    }
    pub fn with_capacity(capacity: usize) -> BinaryHeap<T> {
        BinaryHeap {
            sorted: Vec::with_capacity(capacity),
        }
    }
    pub fn reserve(&mut self, additional: usize) {
        self.sorted.reserve(additional);
    }
    pub fn reserve_exact(&mut self, additional: usize) {
        self.sorted.reserve(additional);
    }
    pub fn capacity(&self) -> usize {
        self.sorted.capacity()
    }
    pub fn shrink_to(&mut self, capacity: usize) {}
    pub fn shrink_to_fit(&mut self) {}
    pub fn len(&self) -> usize {
        self.sorted.len()
    }
    pub fn is_empty(&self) -> bool {
        self.sorted.is_empty()
    }
    pub fn clear(&mut self) {
        self.release();
    }
    pub fn peek(&self) -> Option<&T> {
        self.sorted.items.last()
    }
    pub fn into_vec(self) -> Vec<T> {
        shuffled(self.sorted)
    }
    pub fn iter(&self) -> IntoIter<&T> {
        shuffled(self.sorted.iter().collect()).into_iter()
    }
    pub fn as_slice(&self) -> &[T] {
        &shuffled(self.sorted).items
    }
    pub fn drain(&mut self) -> IntoIter<T> {
        mem::take(self).into_iter()
    }
}

impl<T: Ord> BinaryHeap<T> {
    pub fn push(&mut self, item: T) {
        check_heap(&self.sorted.items, &item);
        let mut index = self.len();
        while index > 0 && precedes(&item, &self.sorted.items[index - 1]) {
            index -= 1;
        }
        self.sorted.insert(index, item);
    }
    pub fn pop(&mut self) -> Option<T> {
        self.sorted.pop()
    }
    pub fn peek_mut(&mut self) -> Option<PeekMut<T>> {
        if self.is_empty() {
            return None;
        }
        Some(PeekMut {
            heap: self,
            rest: Vec::new(),
        })
    }
    pub fn append(&mut self, other: &mut BinaryHeap<T>) {
        for item in mem::take(&mut other.sorted) {
            self.push(item);
        }
    }
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, keep: F) {
        *self = self.drain().filter(keep).collect();
    }

    pub fn into_sorted_vec(self) -> Vec<T> {
        self.sorted
    }
}

/// The greatest item, which goes back to its place when this is dropped.
pub struct PeekMut<'a, T: Ord> {
    heap: &mut BinaryHeap<T>,
    /// The other items, once the greatest may have changed. As in std, they are lost if this is forgotten.
    rest: Vec<T>,
}

impl<T: Ord> PeekMut<T> {
    pub fn pop(mut this: PeekMut<T>) -> T {
        let top = this.heap.sorted.remove(this.heap.len() - 1);
        this.heap.sorted.append(&mut this.rest);
        top
    }
}
impl<T: Ord> Deref for PeekMut<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.heap.sorted.items[self.heap.len() - 1]
    }
}
impl<T: Ord> DerefMut for PeekMut<T> {
    fn deref_mut(&mut self) -> &mut T {
        if self.heap.len() > 1 {
            let top = self.heap.sorted.split_off(self.heap.len() - 1);
            self.rest = mem::replace(&mut self.heap.sorted, top);
        }
        &mut self.heap.sorted.items[0]
    }
}
impl<T: Ord> Drop for PeekMut<T> {
    fn drop(&mut self) {
        if !self.rest.is_empty() {
            let top = self.heap.sorted.remove(0);
            mem::swap(&mut self.heap.sorted, &mut self.rest);
            self.heap.push(top);
        }
    }
}

impl<T> Owner for BinaryHeap<T> {
    fn release(&mut self) {
        if drops_visibly::<T>() {
            shuffled(self.sorted.split_off(0));
        }
        self.sorted.clear();
    }
}

fn precedes<T: Ord>(a: &T, b: &T) -> bool {
    match T::cmp(a, b) {
        Ordering::Less => true,
        Ordering::Equal => {
            !is_transparent::<T>() && open_choice("the order of equal items in a heap")
        }
        Ordering::Greater => false,
    }
}

impl<T> Default for BinaryHeap<T> {
    fn default() -> BinaryHeap<T> {
        BinaryHeap::new()
    }
}
impl<T: Ord> From<Vec<T>> for BinaryHeap<T> {
    fn from(items: Vec<T>) -> BinaryHeap<T> {
        items.into_iter().collect()
    }
}
impl<T: Ord, const N: usize> From<[T; N]> for BinaryHeap<T> {
    fn from(items: [T; N]) -> BinaryHeap<T> {
        items.into_iter().collect()
    }
}
impl<T: Ord> Extend<T> for BinaryHeap<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in Vec::from_iter(items) {
            self.push(item);
        }
    }
}
impl<T: Ord + Copy> Extend<&T> for BinaryHeap<T> {
    fn extend<I: IntoIterator<Item = &T>>(&mut self, items: I) {
        <Self as Extend<T>>::extend(self, items.into_iter().cloned());
    }
}
impl<T> From<BinaryHeap<T>> for Vec<T> {
    fn from(heap: BinaryHeap<T>) -> Vec<T> {
        heap.into_vec()
    }
}
impl<T: Ord> FromIterator<T> for BinaryHeap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> BinaryHeap<T> {
        let mut heap: BinaryHeap<T> = BinaryHeap::new();
        <Self as Extend<T>>::extend(&mut heap, items);
        heap
    }
}
impl<T> IntoIterator for BinaryHeap<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;
    fn into_iter(self) -> IntoIter<T> {
        self.into_vec().into_iter()
    }
}
impl<T> IntoIterator for &BinaryHeap<T> {
    type Item = &T;
    type IntoIter = IntoIter<&T>;
    fn into_iter(self) -> IntoIter<&T> {
        self.iter()
    }
}
