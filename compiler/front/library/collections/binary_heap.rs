//! `BinaryHeap`, which is a sorted list.

use crate::cmp::Ordering;
use crate::collections::shuffled;
use crate::intrinsics::{drops_visibly, is_transparent, open_choice};
use crate::laws::check_heap;
use crate::mem::Owner;
use crate::vec::IntoIter;

#[derive(Clone)]
pub struct BinaryHeap<T> {
    sorted: Vec<T>,
}

impl<T: Ord> BinaryHeap<T> {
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
    pub fn peek(&self) -> Option<&T> {
        self.sorted.items.last()
    }
    pub fn append(&mut self, other: &mut BinaryHeap<T>) {
        for item in crate::mem::take(&mut other.sorted) {
            self.push(item);
        }
    }
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, keep: F) {
        *self = self.drain().filter(keep).collect();
    }

    pub fn into_sorted_vec(self) -> Vec<T> {
        self.sorted
    }
    pub fn into_vec(self) -> Vec<T> {
        shuffled(self.sorted)
    }
    pub fn iter(&self) -> IntoIter<&T> {
        shuffled(self.sorted.iter().collect()).into_iter()
    }
    pub fn drain(&mut self) -> IntoIter<T> {
        crate::mem::take(self).into_iter()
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

impl<T: Ord> Default for BinaryHeap<T> {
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
impl<T: Ord> FromIterator<T> for BinaryHeap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> BinaryHeap<T> {
        let mut heap: BinaryHeap<T> = BinaryHeap::new();
        heap.extend(items);
        heap
    }
}
impl<T: Ord> IntoIterator for BinaryHeap<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;
    fn into_iter(self) -> IntoIter<T> {
        self.into_vec().into_iter()
    }
}
impl<T: Ord> IntoIterator for &BinaryHeap<T> {
    type Item = &T;
    type IntoIter = IntoIter<&T>;
    fn into_iter(self) -> IntoIter<&T> {
        self.iter()
    }
}
