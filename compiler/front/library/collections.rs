//! The collections, each of which is a plain list.

pub mod binary_heap;
mod entry;
mod lookup;
mod map;
mod set;
pub mod vec_deque;

pub use crate::collections::binary_heap::BinaryHeap;
pub use crate::collections::btree_map::BTreeMap;
pub use crate::collections::btree_set::BTreeSet;
pub use crate::collections::hash_map::HashMap;
pub use crate::collections::hash_set::HashSet;
pub use crate::collections::vec_deque::VecDeque;

use crate::collections::map::{Hashed, Map, Sorted};
use crate::collections::set::Set;
use crate::intrinsics::open_choice;
use crate::vec::IntoIter;

pub mod btree_map {
    pub use crate::collections::entry::{Entry, OccupiedEntry, VacantEntry};
    pub type BTreeMap<K, V> = super::Map<K, V, super::Sorted>;
}
pub mod hash_map {
    pub use crate::collections::entry::{Entry, OccupiedEntry, VacantEntry};
    pub type HashMap<K, V> = super::Map<K, V, super::Hashed>;
}
pub mod btree_set {
    pub type BTreeSet<T> = super::Set<T, super::Sorted>;
}
pub mod hash_set {
    pub type HashSet<T> = super::Set<T, super::Hashed>;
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
