//! The collections, each of which is a plain list.

pub mod binary_heap;
mod entry;
mod hashed;
mod iter;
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

use crate::collections::iter::{Iter, IterMut, Keys, Selection, Values};
use crate::collections::map::{AnyOrder, Hashed, Map, Sorted};
use crate::collections::set::Set;
use crate::intrinsics::local_choice;
use crate::vec::IntoIter;

pub mod btree_map {
    pub type BTreeMap<K, V> = super::Map<K, V, super::Sorted>;
    pub use crate::collections::entry::{Entry, OccupiedEntry, VacantEntry};
    pub type Iter<'a, K, V> = super::Iter<(&'a K, &'a V), super::Sorted>;
    pub type IterMut<'a, K, V> = super::IterMut<'a, K, V, super::Sorted>;
    pub type IntoIter<K, V> = super::IntoIter<(K, V)>;
    pub type Keys<'a, K, V> = super::Keys<Iter<'a, K, V>>;
    pub type IntoKeys<K, V> = super::IntoIter<K>;
    pub type Values<'a, K, V> = super::Values<Iter<'a, K, V>>;
    pub type ValuesMut<'a, K, V> = super::Values<IterMut<'a, K, V>>;
    pub type IntoValues<K, V> = super::IntoIter<V>;
    pub type Range<'a, K, V> = super::Selection<Iter<'a, K, V>>;
    pub type RangeMut<'a, K, V> = super::Selection<IterMut<'a, K, V>>;
}
pub mod hash_map {
    pub use crate::hash::{DefaultHasher, RandomState};
    pub type HashMap<K, V, S = RandomState> = super::Map<K, V, super::Hashed<S>>;
    pub use crate::collections::entry::{Entry, OccupiedEntry, VacantEntry};
    pub type Iter<'a, K, V> = super::Iter<(&'a K, &'a V), super::AnyOrder>;
    pub type IterMut<'a, K, V> = super::IterMut<'a, K, V, super::AnyOrder>;
    pub type IntoIter<K, V> = super::IntoIter<(K, V)>;
    pub type Keys<'a, K, V> = super::Keys<Iter<'a, K, V>>;
    pub type IntoKeys<K, V> = super::IntoIter<K>;
    pub type Values<'a, K, V> = super::Values<Iter<'a, K, V>>;
    pub type ValuesMut<'a, K, V> = super::Values<IterMut<'a, K, V>>;
    pub type IntoValues<K, V> = super::IntoIter<V>;
    pub type Drain<'a, K, V> = super::IntoIter<(K, V)>;
}
pub mod btree_set {
    pub type BTreeSet<T> = super::Set<T, super::Sorted>;
    pub type Iter<'a, T> = super::Keys<super::Iter<(&'a T, &'a ()), super::Sorted>>;
    pub type IntoIter<T> = super::IntoIter<T>;
    pub type Range<'a, T> = super::Selection<Iter<'a, T>>;
    pub type Difference<'a, T> = super::Selection<Iter<'a, T>>;
    pub type Intersection<'a, T> = super::Selection<Iter<'a, T>>;
    pub type SymmetricDifference<'a, T> = super::Selection<Iter<'a, T>>;
    pub type Union<'a, T> = super::Selection<Iter<'a, T>>;
}
pub mod hash_set {
    pub type HashSet<T, S = crate::hash::RandomState> = super::Set<T, super::Hashed<S>>;
    pub type Iter<'a, T> = super::Keys<super::Iter<(&'a T, &'a ()), super::AnyOrder>>;
    pub type IntoIter<T> = super::IntoIter<T>;
    pub type Drain<'a, T> = super::IntoIter<T>;
    pub type Difference<'a, T, S> = super::Selection<Iter<'a, T>>;
    pub type Intersection<'a, T, S> = super::Selection<Iter<'a, T>>;
    pub type SymmetricDifference<'a, T, S> = super::Selection<Iter<'a, T>>;
    pub type Union<'a, T, S> = super::Selection<Iter<'a, T>>;
}

/// The items in any order at all, so that no verdict can depend on which.
fn shuffled<T>(mut items: Vec<T>) -> Vec<T> {
    for last in 1..items.len() {
        let mut index = last;
        while index > 0 && local_choice("the order of the items in a hash map, a hash set or a heap")
        {
            items.swap(index, index - 1);
            index -= 1;
        }
    }
    items
}
