//! `LinkedList`, which is a list like `Vec`.

use crate::hash::{Hash, Hasher};

pub use crate::slice::{Iter, IterMut};
pub use crate::vec::{ExtractIf, IntoIter};

#[derive(Clone, Eq, PartialOrd, Ord)]
pub struct LinkedList<T> {
    list: Vec<T>,
}

impl<T> LinkedList<T> {
    pub fn new() -> LinkedList<T> {
        LinkedList { list: Vec::new() }
    }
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
        if self.is_empty() {
            None
        } else {
            Some(self.list.remove(0))
        }
    }
    pub fn pop_back(&mut self) -> Option<T> {
        self.list.pop()
    }

    pub fn clear(&mut self) {
        self.list.clear();
    }
    pub fn append(&mut self, other: &mut LinkedList<T>) {
        self.list.append(&mut other.list);
    }
    pub fn split_off(&mut self, at: usize) -> LinkedList<T> {
        LinkedList {
            list: self.list.split_off(at),
        }
    }
    pub fn extract_if<F: FnMut(&mut T) -> bool>(&mut self, test: F) -> ExtractIf<T, F> {
        self.list.extract_if(.., test)
    }

    pub fn iter(&self) -> Iter<T> {
        self.list.items.iter()
    }
    pub fn iter_mut(&mut self) -> IterMut<T> {
        self.list.items.iter_mut()
    }
}

/// Unlike a slice, it asks the items `==` and not `!=`.
impl<T: PartialEq> PartialEq for LinkedList<T> {
    fn eq(&self, other: &Self) -> bool {
        if self.len() != other.len() {
            return false;
        }
        for index in 0..self.len() {
            if !(self.list.items[index] == other.list.items[index]) {
                return false;
            }
        }
        true
    }
}
impl<T: Hash> Hash for LinkedList<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        H::write_number(state, 0, self.len() as i128);
        for item in self.iter() {
            T::hash(item, state);
        }
    }
}

impl<T> Default for LinkedList<T> {
    fn default() -> LinkedList<T> {
        LinkedList::new()
    }
}
impl<T, const N: usize> From<[T; N]> for LinkedList<T> {
    fn from(items: [T; N]) -> LinkedList<T> {
        LinkedList {
            list: crate::vec::from_array(items),
        }
    }
}
impl<T> FromIterator<T> for LinkedList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> LinkedList<T> {
        let mut list: LinkedList<T> = LinkedList::new();
        <Self as Extend<T>>::extend(&mut list, items);
        list
    }
}
/// It makes no room beforehand, so no length is too great.
impl<T> Extend<T> for LinkedList<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.push_back(item));
    }
}
impl<T: Copy> Extend<&T> for LinkedList<T> {
    fn extend<I: IntoIterator<Item = &T>>(&mut self, items: I) {
        <Self as Extend<T>>::extend(self, items.into_iter().cloned());
    }
}

impl<T> IntoIterator for LinkedList<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;
    fn into_iter(self) -> IntoIter<T> {
        self.list.into_iter()
    }
}
impl<T> IntoIterator for &LinkedList<T> {
    type Item = &T;
    type IntoIter = Iter<T>;
    fn into_iter(self) -> Iter<T> {
        self.iter()
    }
}
impl<T> IntoIterator for &mut LinkedList<T> {
    type Item = &mut T;
    type IntoIter = IterMut<T>;
    fn into_iter(self) -> IterMut<T> {
        self.iter_mut()
    }
}
