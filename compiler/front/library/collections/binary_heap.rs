//! `BinaryHeap`, which is a sorted list.

use crate::cmp::Ordering;
use crate::collections::iter;
use crate::collections::map::AnyOrder;
use crate::collections::shuffled;
use crate::intrinsics::{are_alike, drops_visibly, forgotten, is_transparent, open_choice, retype};
use crate::laws::{always_ends, check_heap};
use crate::mem::{self, Owner};
use crate::ops::{Deref, DerefMut};

pub use crate::vec::{Drain, IntoIter};
pub type Iter<'a, T> = iter::Iter<&'a T, AnyOrder>;

#[derive(Clone)]
pub struct BinaryHeap<T> {
    sorted: Vec<T>,
    /// Whether it has held two equal items that can be told apart.
    has_ties: bool,
}

impl<T> BinaryHeap<T> {
    pub fn new() -> BinaryHeap<T> {
        BinaryHeap {
            sorted: Vec::new(),
            has_ties: false,
        }
    }
    pub fn with_capacity(capacity: usize) -> BinaryHeap<T> {
        BinaryHeap {
            sorted: Vec::with_capacity(capacity),
            has_ties: false,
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
        self.show_layout();
        shuffled(self.sorted)
    }
    pub fn iter(&self) -> iter::Iter<&T, AnyOrder> {
        self.show_layout();
        iter::Iter::new(retype::<&[T], &[&T]>(&self.sorted.items))
    }
    pub fn as_slice(&self) -> &[T] {
        self.show_layout();
        &shuffled(self.sorted).items
    }
    pub fn drain(&mut self) -> IntoIter<T> {
        mem::take(self).into_iter()
    }

    /// Unlike a hash map's order, this follows from how it was built. So two heaps of the same items are not alike.
    fn show_layout(&self) {
        if self.len() > 1 {
            forgotten("the order of the items in a hash map, a hash set or a heap");
        }
    }
}

impl<T: Ord> BinaryHeap<T> {
    pub fn push(&mut self, item: T) {
        check_heap(&self.sorted.items, &item);
        let compare = |other: &T| T::cmp(other, &item).then(Ordering::Less);
        let mut index = self.sorted.items.skip_far(compare);
        while index < self.len() && compare(&self.sorted.items[index]).is_lt() {
            index += 1;
        }
        if !is_transparent::<T>() && index > 0 {
            let below = &self.sorted.items[index - 1];
            self.has_ties |= T::cmp(below, &item).is_eq() && !are_alike(below, &item);
        }
        self.sorted.insert(index, item);
        self.choose_top();
    }
    pub fn pop(&mut self) -> Option<T> {
        let top = self.sorted.pop();
        self.choose_top();
        top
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
        if drops_visibly::<T>() || !always_ends(keep) {
            *self = self.drain().filter(keep).collect();
        } else {
            self.sorted.retain(keep);
            self.choose_top();
        }
    }

    pub fn into_sorted_vec(mut self) -> Vec<T> {
        if is_transparent::<T>() {
            return mem::take(&mut self.sorted);
        }
        let mut sorted = Vec::new();
        self.choose_top();
        while let Some(top) = self.pop() {
            sorted.push(top);
        }
        sorted.items.reverse();
        sorted
    }

    /// After each change, any of the greatest items may be the next to leave.
    fn choose_top(&mut self) {
        if !is_transparent::<T>() && self.has_ties && self.len() > 1 {
            let top = self.len() - 1;
            let mut index = top;
            while index > 0
                && T::cmp(&self.sorted.items[index - 1], &self.sorted.items[top]).is_eq()
                && open_choice("the order of equal items in a heap")
            {
                index -= 1;
            }
            self.sorted.items.swap(index, top);
        }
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
        this.heap.choose_top();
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
            self.show_layout();
            shuffled(self.sorted.split_off(0));
        }
        self.sorted.clear();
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
    type IntoIter = iter::Iter<&T, AnyOrder>;
    fn into_iter(self) -> iter::Iter<&T, AnyOrder> {
        self.iter()
    }
}
