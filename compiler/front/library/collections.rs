//! The collections, each of which is a plain list.

pub mod binary_heap;
mod entry;
mod hashed;
pub mod linked_list;
mod lookup;
mod map;
mod set;
mod sorted;
pub mod vec_deque;

pub use crate::collections::binary_heap::BinaryHeap;
pub use crate::collections::btree_map::BTreeMap;
pub use crate::collections::btree_set::BTreeSet;
pub use crate::collections::hash_map::HashMap;
pub use crate::collections::hash_set::HashSet;
pub use crate::collections::linked_list::LinkedList;
pub use crate::collections::vec_deque::VecDeque;

use crate::collections::map::{Hashed, Map, Sorted};
use crate::collections::set::Set;
use crate::intrinsics::open_choice;
use crate::vec::IntoIter;

pub mod btree_map {
    pub type BTreeMap<K, V> = super::Map<K, V, super::Sorted>;
    pub use crate::collections::entry::{Entry, OccupiedEntry, VacantEntry};
    pub type Iter<'a, K, V> = super::IntoIter<(&'a K, &'a V)>;
    pub type IterMut<'a, K, V> = super::IntoIter<(&'a K, &'a mut V)>;
    pub type IntoIter<K, V> = super::IntoIter<(K, V)>;
    pub type Keys<'a, K, V> = super::IntoIter<&'a K>;
    pub type IntoKeys<K, V> = super::IntoIter<K>;
    pub type Values<'a, K, V> = super::IntoIter<&'a V>;
    pub type ValuesMut<'a, K, V> = super::IntoIter<&'a mut V>;
    pub type IntoValues<K, V> = super::IntoIter<V>;
    pub type Range<'a, K, V> = super::Selection<(&'a K, &'a V)>;
    pub type RangeMut<'a, K, V> = super::Selection<(&'a K, &'a mut V)>;
}
pub mod hash_map {
    pub use crate::hash::{DefaultHasher, RandomState};
    pub type HashMap<K, V, S = RandomState> = super::Map<K, V, super::Hashed<S>>;
    pub use crate::collections::entry::{Entry, OccupiedEntry, VacantEntry};
    pub type Iter<'a, K, V> = super::IntoIter<(&'a K, &'a V)>;
    pub type IterMut<'a, K, V> = super::IntoIter<(&'a K, &'a mut V)>;
    pub type IntoIter<K, V> = super::IntoIter<(K, V)>;
    pub type Keys<'a, K, V> = super::IntoIter<&'a K>;
    pub type IntoKeys<K, V> = super::IntoIter<K>;
    pub type Values<'a, K, V> = super::IntoIter<&'a V>;
    pub type ValuesMut<'a, K, V> = super::IntoIter<&'a mut V>;
    pub type IntoValues<K, V> = super::IntoIter<V>;
    pub type Drain<'a, K, V> = super::IntoIter<(K, V)>;
}
pub mod btree_set {
    pub type BTreeSet<T> = super::Set<T, super::Sorted>;
    pub type Iter<'a, T> = super::IntoIter<&'a T>;
    pub type IntoIter<T> = super::IntoIter<T>;
    pub type Range<'a, T> = super::Selection<&'a T>;
    pub type Difference<'a, T> = super::Selection<&'a T>;
    pub type Intersection<'a, T> = super::Selection<&'a T>;
    pub type SymmetricDifference<'a, T> = super::Selection<&'a T>;
    pub type Union<'a, T> = super::Selection<&'a T>;
}
pub mod hash_set {
    pub type HashSet<T, S = crate::hash::RandomState> = super::Set<T, super::Hashed<S>>;
    pub type Iter<'a, T> = super::IntoIter<&'a T>;
    pub type IntoIter<T> = super::IntoIter<T>;
    pub type Drain<'a, T> = super::IntoIter<T>;
    pub type Difference<'a, T, S> = super::Selection<&'a T>;
    pub type Intersection<'a, T, S> = super::Selection<&'a T>;
    pub type SymmetricDifference<'a, T, S> = super::Selection<&'a T>;
    pub type Union<'a, T, S> = super::Selection<&'a T>;
}

/// The items in any order at all, so that no verdict can depend on which.
fn shuffled<T>(mut items: Vec<T>) -> Vec<T> {
    for last in 1..items.len() {
        let mut index = last;
        while index > 0 && open_choice("the order of the items in a hash map, a hash set or a heap")
        {
            items.swap(index, index - 1);
            index -= 1;
        }
    }
    items
}

/// Some of a collection's items. std finds them as it goes, so it does not know how many there are.
#[derive(Clone)]
pub struct Selection<T>(IntoIter<T>);

impl<T> Default for Selection<T> {
    fn default() -> Self {
        Selection(IntoIter::default())
    }
}
impl<T> Iterator for Selection<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        self.0.next()
    }
}
impl<T> DoubleEndedIterator for Selection<T> {
    fn next_back(&mut self) -> Option<T> {
        self.0.next_back()
    }
}
