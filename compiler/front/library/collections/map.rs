//! `HashMap` and `BTreeMap`: a list of entries, which a `BTreeMap` keeps in the order of their keys.

use crate::borrow::Borrow;
use crate::cmp::Ordering;
use crate::collections::entry::{Entry, OccupiedEntry, VacantEntry};
use crate::collections::shuffled;
use crate::hash::Hash;
use crate::intrinsics::open_choice;
use crate::marker::PhantomData;
use crate::ops::{Bound, Index, RangeBounds};
use crate::vec::IntoIter;

pub struct Map<K, V, O> {
    pub(crate) entries: Vec<(K, V)>,
    order: PhantomData<O>,
}

pub struct Hashed;
pub struct Sorted;

pub(crate) trait Order {
    /// The items in the order that iteration shows them.
    fn arrange<T>(items: Vec<T>) -> Vec<T>;
}

impl Order for Hashed {
    fn arrange<T>(items: Vec<T>) -> Vec<T> {
        shuffled(items)
    }
}
impl Order for Sorted {
    fn arrange<T>(items: Vec<T>) -> Vec<T> {
        items
    }
}

pub(crate) trait Lookup<Q> {
    /// Where `wanted` stands, seen from `key`. `Greater` means further on.
    fn seek(wanted: &Q, key: &Q) -> Ordering;
}

impl<Q: Eq + Hash> Lookup<Q> for Hashed {
    fn seek(wanted: &Q, key: &Q) -> Ordering {
        if *wanted == *key {
            Ordering::Equal
        } else {
            Ordering::Greater
        }
    }
}
impl<Q: Ord> Lookup<Q> for Sorted {
    fn seek(wanted: &Q, key: &Q) -> Ordering {
        Q::cmp(wanted, key)
    }
}

impl<K, V, O: Order> Map<K, V, O> {
    pub(crate) fn of(entries: Vec<(K, V)>) -> Self {
        Map {
            entries,
            order: PhantomData,
        }
    }
    pub fn new() -> Self {
        Map::of(Vec::new())
    }
    pub fn len(&self) -> usize {
        self.entries.len()
    }
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// The position of the key's entry, or else where it would go.
    pub(crate) fn locate<Q>(&self, wanted: &Q) -> Result<usize, usize>
    where
        K: Borrow<Q>,
        O: Lookup<Q>,
    {
        for index in 0..self.entries.len() {
            match <O as Lookup<Q>>::seek(
                wanted,
                <K as Borrow<Q>>::borrow(&self.entries.items[index].0),
            ) {
                Ordering::Less => return Err(index),
                Ordering::Equal => return Ok(index),
                Ordering::Greater => {}
            }
        }
        Err(self.entries.len())
    }

    pub fn contains_key<Q>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
        O: Lookup<Q>,
    {
        self.locate::<Q>(key).is_ok()
    }
    pub fn get<Q>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
        O: Lookup<Q>,
    {
        Some(&self.entries.items[self.locate::<Q>(key).ok()?].1)
    }
    pub fn get_key_value<Q>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
        O: Lookup<Q>,
    {
        Some(split(&self.entries.items[self.locate::<Q>(key).ok()?]))
    }
    pub fn get_mut<Q>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
        O: Lookup<Q>,
    {
        let index = self.locate::<Q>(key).ok()?;
        Some(&mut self.entries.items[index].1)
    }
    pub fn remove<Q>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
        O: Lookup<Q>,
    {
        Some(self.remove_entry::<Q>(key)?.1)
    }
    pub fn remove_entry<Q>(&mut self, key: &Q) -> Option<(K, V)>
    where
        K: Borrow<Q>,
        O: Lookup<Q>,
    {
        let index = self.locate::<Q>(key).ok()?;
        Some(self.entries.remove(index))
    }

    /// An entry that is already there keeps its key.
    pub fn insert(&mut self, key: K, value: V) -> Option<V>
    where
        O: Lookup<K>,
    {
        match self.locate::<K>(&key) {
            Ok(index) => Some(crate::mem::replace(&mut self.entries.items[index].1, value)),
            Err(index) => {
                self.entries.insert(index, (key, value));
                None
            }
        }
    }
    pub fn entry(&mut self, key: K) -> Entry<K, V>
    where
        O: Lookup<K>,
    {
        match self.locate::<K>(&key) {
            Ok(index) => Entry::Occupied(OccupiedEntry {
                entries: &mut self.entries,
                index,
            }),
            Err(index) => Entry::Vacant(VacantEntry {
                entries: &mut self.entries,
                index,
                key,
            }),
        }
    }

    pub fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut keep: F) {
        self.entries = O::arrange(self.entries);
        self.entries
            .retain_mut(|entry| keep(&entry.0, &mut entry.1));
    }

    pub fn iter(&self) -> IntoIter<(&K, &V)> {
        self.each(|index| split(&self.entries.items[index]))
    }
    pub fn keys(&self) -> IntoIter<&K> {
        self.each(|index| &self.entries.items[index].0)
    }
    pub fn values(&self) -> IntoIter<&V> {
        self.each(|index| &self.entries.items[index].1)
    }
    pub fn iter_mut(&mut self) -> IntoIter<(&K, &mut V)> {
        self.each(|index| {
            (
                &self.entries.items[index].0,
                &mut self.entries.items[index].1,
            )
        })
    }
    pub fn values_mut(&mut self) -> IntoIter<&mut V> {
        self.each(|index| &mut self.entries.items[index].1)
    }
    pub fn into_keys(self) -> IntoIter<K> {
        self.each(|index| self.entries.items[index].0)
    }
    pub fn into_values(self) -> IntoIter<V> {
        self.each(|index| self.entries.items[index].1)
    }

    fn each<T, F: Fn(usize) -> T>(&self, item_at: F) -> IntoIter<T> {
        let mut items = Vec::new();
        for index in 0..self.entries.len() {
            items.push(item_at(index));
        }
        O::arrange(items).into_iter()
    }
}

fn split<K, V>(entry: &(K, V)) -> (&K, &V) {
    (&entry.0, &entry.1)
}

impl<K, V> Map<K, V, Hashed> {
    pub fn with_capacity(capacity: usize) -> Self {
        Map::new()
    }
    pub fn reserve(&mut self, additional: usize) {}
    pub fn shrink_to(&mut self, capacity: usize) {}
    pub fn shrink_to_fit(&mut self) {}
    pub fn drain(&mut self) -> IntoIter<(K, V)> {
        crate::mem::take(self).into_iter()
    }
}

impl<K: Ord, V> Map<K, V, Sorted> {
    pub fn first_key_value(&self) -> Option<(&K, &V)> {
        Some(split(self.entries.items.first()?))
    }
    pub fn last_key_value(&self) -> Option<(&K, &V)> {
        Some(split(self.entries.items.last()?))
    }
    pub fn first_entry(&mut self) -> Option<OccupiedEntry<K, V>> {
        if self.is_empty() {
            None
        } else {
            Some(OccupiedEntry {
                entries: &mut self.entries,
                index: 0,
            })
        }
    }
    pub fn last_entry(&mut self) -> Option<OccupiedEntry<K, V>> {
        let index = self.len().checked_sub(1)?;
        Some(OccupiedEntry {
            entries: &mut self.entries,
            index,
        })
    }
    pub fn pop_first(&mut self) -> Option<(K, V)> {
        if self.is_empty() {
            None
        } else {
            Some(self.entries.remove(0))
        }
    }
    pub fn pop_last(&mut self) -> Option<(K, V)> {
        self.entries.pop()
    }

    pub fn append(&mut self, other: &mut Self) {
        for (key, value) in other.entries {
            self.insert(key, value);
        }
        other.clear();
    }
    pub fn split_off(&mut self, key: &K) -> Self {
        let (Ok(index) | Err(index)) = self.locate::<K>(key);
        Map::of(self.entries.split_off(index))
    }

    pub fn range<R: RangeBounds<K>>(&self, range: R) -> IntoIter<(&K, &V)> {
        let is_backwards = match (range.start_bound(), range.end_bound()) {
            (Bound::Unbounded, _) | (_, Bound::Unbounded) => false,
            (Bound::Excluded(start), Bound::Excluded(end)) => *start >= *end,
            (
                Bound::Included(start) | Bound::Excluded(start),
                Bound::Included(end) | Bound::Excluded(end),
            ) => *start > *end,
        };
        // std checks the range only if the map has a node, which an emptied map may have kept.
        if is_backwards && (!self.is_empty() || open_choice("whether an empty map checks a range"))
        {
            panic!("range start is greater than range end in BTreeMap");
        }
        self.iter()
            .filter(|entry| R::contains(&range, entry.0))
            .collect::<Vec<(&K, &V)>>()
            .into_iter()
    }
}

impl<K, V, O: Order> Default for Map<K, V, O> {
    fn default() -> Self {
        Map::new()
    }
}
impl<K: Clone, V: Clone, O: Order> Clone for Map<K, V, O> {
    fn clone(&self) -> Self {
        Map::of(self.entries.clone())
    }
}

impl<K: Eq, V: Eq, O: Order + Lookup<K>> Eq for Map<K, V, O> {}
impl<K, V: PartialEq, O: Order + Lookup<K>> PartialEq for Map<K, V, O> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self
                .entries
                .iter()
                .all(|entry| other.get::<K>(&entry.0) == Some(&entry.1))
    }
}

impl<K: Borrow<Q>, Q, V, O: Order + Lookup<Q>> Index<&Q> for Map<K, V, O> {
    type Output = V;
    fn index(&self, key: &Q) -> &V {
        self.get::<Q>(key).expect("no entry found for key")
    }
}

impl<K, V, O: Order + Lookup<K>> Extend<(K, V)> for Map<K, V, O> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}
impl<K: Eq + Hash, V> FromIterator<(K, V)> for Map<K, V, Hashed> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map: Self = Map::new();
        for (key, value) in entries {
            map.insert(key, value);
        }
        map
    }
}
/// Of entries with equal keys the last stays, key and all.
impl<K: Ord, V> FromIterator<(K, V)> for Map<K, V, Sorted> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map: Self = Map::new();
        for entry in entries {
            match map.locate::<K>(&entry.0) {
                Ok(index) => map.entries.items[index] = entry,
                Err(index) => map.entries.insert(index, entry),
            }
        }
        map
    }
}
impl<K, V, O, const N: usize> From<[(K, V); N]> for Map<K, V, O>
where
    Self: FromIterator<(K, V)>,
{
    fn from(entries: [(K, V); N]) -> Self {
        <Self as FromIterator<(K, V)>>::from_iter(entries)
    }
}

impl<K, V, O: Order> IntoIterator for Map<K, V, O> {
    type Item = (K, V);
    type IntoIter = IntoIter<(K, V)>;
    fn into_iter(self) -> IntoIter<(K, V)> {
        O::arrange(self.entries).into_iter()
    }
}
impl<K, V, O: Order> IntoIterator for &Map<K, V, O> {
    type Item = (&K, &V);
    type IntoIter = IntoIter<(&K, &V)>;
    fn into_iter(self) -> IntoIter<(&K, &V)> {
        self.iter()
    }
}
impl<K, V, O: Order> IntoIterator for &mut Map<K, V, O> {
    type Item = (&K, &mut V);
    type IntoIter = IntoIter<(&K, &mut V)>;
    fn into_iter(self) -> IntoIter<(&K, &mut V)> {
        self.iter_mut()
    }
}
