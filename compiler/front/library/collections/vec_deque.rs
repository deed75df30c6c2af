//! `VecDeque`, which is a list like `Vec`.

use crate::cmp::Ordering;
use crate::intrinsics::forgotten;
use crate::laws::is_total;
use crate::ops::{Index, IndexMut};
use crate::slice::Span;
use crate::slice::search::{place_of, side_of};

pub use crate::slice::{Iter, IterMut};
pub use crate::vec::{Drain, IntoIter};

#[derive(Clone, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct VecDeque<T> {
    list: Vec<T>,
}

impl<T> VecDeque<T> {
    pub fn new() -> VecDeque<T> {
        VecDeque { list: Vec::new() }
    }
    pub fn with_capacity(capacity: usize) -> VecDeque<T> {
        VecDeque {
            list: Vec::with_capacity(capacity),
        }
    }
    pub fn reserve(&mut self, additional: usize) {
        self.list.reserve(additional);
    }
    pub fn reserve_exact(&mut self, additional: usize) {
        self.list.reserve(additional);
    }
    pub fn capacity(&self) -> usize {
        self.list.capacity()
    }
    pub fn shrink_to(&mut self, capacity: usize) {}
    pub fn shrink_to_fit(&mut self) {}

    pub fn len(&self) -> usize {
        self.list.len()
    }
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
    pub fn contains(&self, wanted: &T) -> bool
    where
        T: PartialEq,
    {
        self.list.items.contains(wanted)
    }

    pub fn as_slices(&self) -> (&[T], &[T]) {
        self.list.items.split_at(self.wrap())
    }
    pub fn as_mut_slices(&mut self) -> (&mut [T], &mut [T]) {
        self.list.items.split_at_mut(self.wrap())
    }
    /// The length of the first of the two slices that std keeps the items in.
    fn wrap(&self) -> usize {
        let mut split = self.len();
        while split > 0 && forgotten("where a deque wraps around") {
            split -= 1;
        }
        split
    }

    pub fn binary_search(&self, wanted: &T) -> Result<usize, usize>
    where
        T: Ord,
    {
        self.binary_search_by(|item| T::cmp(item, wanted))
    }
    /// std searches the one of its two slices that the head of the second points to.
    pub fn binary_search_by<F: FnMut(&T) -> Ordering>(
        &self,
        mut compare: F,
    ) -> Result<usize, usize> {
        if is_total(compare)
            && let Some(answer) = only_answer(&self.list.items, compare)
        {
            return answer;
        }
        let split = self.wrap();
        let (front, back) = self.list.items.split_at(split);
        match back.first().map(&mut compare) {
            Some(Ordering::Equal) => Ok(split),
            Some(Ordering::Less) => match back.binary_search_by(compare) {
                Ok(index) => Ok(split + index),
                Err(index) => Err(split + index),
            },
            _ => front.binary_search_by(compare),
        }
    }
    pub fn binary_search_by_key<B: Ord, F: FnMut(&T) -> B>(
        &self,
        wanted: &B,
        mut key: F,
    ) -> Result<usize, usize> {
        self.binary_search_by(|item| B::cmp(&key(item), wanted))
    }
    pub fn partition_point<P: FnMut(&T) -> bool>(&self, mut test: P) -> usize {
        place_of(self.binary_search_by(|item| side_of(test(item))))
    }
    pub fn get(&self, index: usize) -> Option<&T> {
        self.list.items.get(index)
    }
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.list.items.get_mut(index)
    }
    pub fn front(&self) -> Option<&T> {
        self.list.items.first()
    }
    pub fn front_mut(&mut self) -> Option<&mut T> {
        self.list.items.first_mut()
    }
    pub fn back(&self) -> Option<&T> {
        self.list.items.last()
    }
    pub fn back_mut(&mut self) -> Option<&mut T> {
        self.list.items.last_mut()
    }

    pub fn push_front(&mut self, value: T) {
        self.list.insert(0, value);
    }
    pub fn push_back(&mut self, value: T) {
        self.list.push(value);
    }
    pub fn push_front_mut(&mut self, value: T) -> &mut T {
        self.list.insert_mut(0, value)
    }
    pub fn push_back_mut(&mut self, value: T) -> &mut T {
        self.list.push_mut(value)
    }
    pub fn pop_front(&mut self) -> Option<T> {
        self.remove(0)
    }
    pub fn pop_back(&mut self) -> Option<T> {
        self.list.pop()
    }
    pub fn pop_front_if<F: FnOnce(&mut T) -> bool>(&mut self, test: F) -> Option<T> {
        if test(self.front_mut()?) {
            self.pop_front()
        } else {
            None
        }
    }
    pub fn pop_back_if<F: FnOnce(&mut T) -> bool>(&mut self, test: F) -> Option<T> {
        self.list.pop_if(test)
    }

    pub fn insert(&mut self, index: usize, value: T) {
        self.list.insert(index, value);
    }
    pub fn insert_mut(&mut self, index: usize, value: T) -> &mut T {
        self.list.insert_mut(index, value)
    }
    pub fn remove(&mut self, index: usize) -> Option<T> {
        if index < self.len() {
            Some(self.list.remove(index))
        } else {
            None
        }
    }
    pub fn swap_remove_back(&mut self, index: usize) -> Option<T> {
        if index < self.len() {
            Some(self.list.swap_remove(index))
        } else {
            None
        }
    }
    pub fn swap_remove_front(&mut self, index: usize) -> Option<T> {
        if index >= self.len() {
            return None;
        }
        self.swap(0, index);
        self.pop_front()
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        self.list.items.swap(a, b);
    }
    pub fn rotate_left(&mut self, count: usize) {
        self.list.items.rotate_left(count);
    }
    pub fn rotate_right(&mut self, count: usize) {
        self.list.items.rotate_right(count);
    }
    pub fn make_contiguous(&mut self) -> &mut [T] {
        &mut self.list.items
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }
    pub fn truncate(&mut self, len: usize) {
        self.list.truncate(len);
    }
    pub fn resize(&mut self, len: usize, value: T)
    where
        T: Clone,
    {
        self.list.resize(len, value);
    }
    pub fn resize_with<F: FnMut() -> T>(&mut self, len: usize, f: F) {
        self.list.resize_with(len, f);
    }
    pub fn append(&mut self, other: &mut VecDeque<T>) {
        self.list.append(&mut other.list);
    }
    pub fn split_off(&mut self, at: usize) -> VecDeque<T> {
        VecDeque {
            list: self.list.split_off(at),
        }
    }
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, keep: F) {
        self.list.retain(keep);
    }
    pub fn retain_mut<F: FnMut(&mut T) -> bool>(&mut self, keep: F) {
        self.list.retain_mut(keep);
    }

    pub fn iter(&self) -> Iter<T> {
        self.list.items.iter()
    }
    pub fn iter_mut(&mut self) -> IterMut<T> {
        self.list.items.iter_mut()
    }
    pub fn range<R: Span>(&self, range: R) -> Iter<T> {
        let (start, end) = range.ends(self.len());
        self.list.items[start..end].iter()
    }
    pub fn range_mut<R: Span>(&mut self, range: R) -> IterMut<T> {
        let (start, end) = range.ends(self.len());
        self.list.items[start..end].iter_mut()
    }
    pub fn drain<R: Span>(&mut self, range: R) -> Drain<T> {
        self.list.drain(range)
    }
}

/// What every search gives, if the items are in order and at most one matches.
fn only_answer<T, F: FnMut(&T) -> Ordering>(
    items: &[T],
    mut compare: F,
) -> Option<Result<usize, usize>> {
    let mut answer = Err(0);
    for index in 0..items.len() {
        answer = match (compare(&items[index]), answer) {
            (Ordering::Greater, _) => answer,
            (Ordering::Less, Err(before)) if before == index => Err(index + 1),
            (Ordering::Equal, Err(before)) if before == index => Ok(index),
            _ => return None,
        };
    }
    Some(answer)
}

impl<T> Index<usize> for VecDeque<T> {
    type Output = T;
    fn index(&self, index: usize) -> &T {
        &self.list.items[index]
    }
}
impl<T> IndexMut<usize> for VecDeque<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.list.items[index]
    }
}

impl<T> Default for VecDeque<T> {
    fn default() -> VecDeque<T> {
        VecDeque::new()
    }
}
impl<T> From<Vec<T>> for VecDeque<T> {
    fn from(list: Vec<T>) -> VecDeque<T> {
        VecDeque { list }
    }
}
impl<T, const N: usize> From<[T; N]> for VecDeque<T> {
    fn from(items: [T; N]) -> VecDeque<T> {
        VecDeque {
            list: crate::vec::from_array(items),
        }
    }
}
impl<T> From<VecDeque<T>> for Vec<T> {
    fn from(deque: VecDeque<T>) -> Vec<T> {
        deque.list
    }
}
impl<T: PartialEq<U>, U> PartialEq<Vec<U>> for VecDeque<T> {
    fn eq(&self, other: &Vec<U>) -> bool {
        self.list == *other
    }
}
impl<T: PartialEq<U>, U> PartialEq<&[U]> for VecDeque<T> {
    fn eq(&self, other: &&[U]) -> bool {
        self.list == **other
    }
}
impl<T: PartialEq<U>, U> PartialEq<&mut [U]> for VecDeque<T> {
    fn eq(&self, other: &&mut [U]) -> bool {
        self.list == **other
    }
}
impl<T: PartialEq<U>, U, const N: usize> PartialEq<[U; N]> for VecDeque<T> {
    fn eq(&self, other: &[U; N]) -> bool {
        self.list == *other
    }
}
impl<T: PartialEq<U>, U, const N: usize> PartialEq<&[U; N]> for VecDeque<T> {
    fn eq(&self, other: &&[U; N]) -> bool {
        self.list == **other
    }
}
impl<T: PartialEq<U>, U, const N: usize> PartialEq<&mut [U; N]> for VecDeque<T> {
    fn eq(&self, other: &&mut [U; N]) -> bool {
        self.list == **other
    }
}

impl<T> FromIterator<T> for VecDeque<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> VecDeque<T> {
        VecDeque {
            list: items.into_iter().collect(),
        }
    }
}
impl<T> Extend<T> for VecDeque<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        <Vec<T> as Extend<T>>::extend(&mut self.list, items);
    }
}
impl<T: Copy> Extend<&T> for VecDeque<T> {
    fn extend<I: IntoIterator<Item = &T>>(&mut self, items: I) {
        <Vec<T> as Extend<&T>>::extend(&mut self.list, items);
    }
}

impl<T> IntoIterator for VecDeque<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;
    fn into_iter(self) -> IntoIter<T> {
        self.list.into_iter()
    }
}
impl<T> IntoIterator for &VecDeque<T> {
    type Item = &T;
    type IntoIter = Iter<T>;
    fn into_iter(self) -> Iter<T> {
        self.iter()
    }
}
impl<T> IntoIterator for &mut VecDeque<T> {
    type Item = &mut T;
    type IntoIter = IterMut<T>;
    fn into_iter(self) -> IterMut<T> {
        self.iter_mut()
    }
}
