//! `HashMap` and `BTreeMap`: a list of entries, which a `BTreeMap` keeps in the order of their keys.

use crate::borrow::Borrow;
use crate::cmp::Ordering;
use crate::collections::entry::{Entry, OccupiedEntry, VacantEntry};
use crate::collections::lookup::Lookup;
use crate::collections::{Selection, shuffled};
use crate::hash::Hash;
use crate::intrinsics::{
    drops_visibly, has_custom_clone, is_transparent, needs_drop, open_choice, read, unspecified,
    unsupported, write,
};
use crate::laws::{check_pair, is_pure, is_total};
use crate::marker::PhantomData;
use crate::mem::{ManuallyDrop, Owner};
use crate::ops::{Bound, Index, RangeBounds};
use crate::vec::{IntoIter, check_capacity, reserve_for};

pub struct Map<K, V, O> {
    pub(crate) entries: Vec<(K, V)>,
    order: PhantomData<O>,
}

pub struct Hashed;
pub struct Sorted;

pub(crate) trait Order {
    const IS_HASHED: bool;
    /// The items in the order that iteration shows them.
    fn arrange<T>(items: Vec<T>) -> Vec<T>;
}

impl Order for Hashed {
    const IS_HASHED: bool = true;
    fn arrange<T>(items: Vec<T>) -> Vec<T> {
        shuffled(items)
    }
}
impl Order for Sorted {
    const IS_HASHED: bool = false;
    fn arrange<T>(items: Vec<T>) -> Vec<T> {
        items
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
        if drops_visibly::<(K, V)>() {
            O::arrange(self.entries.split_off(0));
        }
        self.entries.clear();
    }

    /// The position of the key's entry, or else where it would go.
    pub(crate) fn locate<Q>(&self, wanted: &Q) -> Result<usize, usize>
    where
        K: Borrow<Q>,
        O: Lookup<K, Q>,
    {
        <O as Lookup<K, Q>>::check(&self.entries.items, wanted);
        for index in 0..self.entries.len() {
            match <O as Lookup<K, Q>>::seek(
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
        O: Lookup<K, Q>,
    {
        self.locate::<Q>(key).is_ok()
    }
    pub fn get<Q>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
        O: Lookup<K, Q>,
    {
        Some(&self.entries.items[self.locate::<Q>(key).ok()?].1)
    }
    pub fn get_key_value<Q>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
        O: Lookup<K, Q>,
    {
        Some(split(&self.entries.items[self.locate::<Q>(key).ok()?]))
    }
    pub fn get_mut<Q>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
        O: Lookup<K, Q>,
    {
        let index = self.locate::<Q>(key).ok()?;
        Some(&mut self.entries.items[index].1)
    }
    pub fn remove<Q>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
        O: Lookup<K, Q>,
    {
        Some(self.remove_entry::<Q>(key)?.1)
    }
    pub fn remove_entry<Q>(&mut self, key: &Q) -> Option<(K, V)>
    where
        K: Borrow<Q>,
        O: Lookup<K, Q>,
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
        write(&mut self.entries, O::arrange(read(&self.entries)));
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
        if needs_drop::<V>() {
            unsupported("`into_keys` where the values need `Drop`")
        } else {
            let map = ManuallyDrop::new(self);
            map.each(|index| read(&map.entries.items[index].0))
        }
    }
    pub fn into_values(self) -> IntoIter<V> {
        if needs_drop::<K>() {
            unsupported("`into_values` where the keys need `Drop`")
        } else {
            let map = ManuallyDrop::new(self);
            map.each(|index| read(&map.entries.items[index].1))
        }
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
        check_capacity::<(K, V, u8)>(capacity);
        Map::new()
    }
    /// A table has a byte of its own for each entry.
    pub fn reserve(&mut self, additional: usize) {
        check_capacity::<(K, V, u8)>(self.len().strict_add(additional));
    }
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
        for (key, value) in crate::mem::take(&mut other.entries) {
            self.expect_new(&key);
            self.insert(key, value);
        }
    }
    /// std merges in bulk, and drops what two equal keys leave over in an order of its own.
    fn expect_new(&self, key: &K) {
        if drops_visibly::<(K, V)>() {
            if self.contains_key::<K>(key) {
                unspecified("when a B-tree that is built in bulk drops an entry that is replaced");
            }
        }
    }
    pub fn split_off(&mut self, key: &K) -> Self {
        let (Ok(index) | Err(index)) = self.locate::<K>(key);
        Map::of(self.entries.split_off(index))
    }

    pub fn range<R: RangeBounds<K>>(&self, range: R) -> Selection<(&K, &V)> {
        let (start, end) = (range.start_bound(), range.end_bound());
        let is_backwards = match (start, end) {
            (Bound::Unbounded, _) | (_, Bound::Unbounded) => false,
            (Bound::Excluded(start), Bound::Excluded(end)) => {
                check_pair(start, end);
                *start == *end || *start > *end
            }
            (
                Bound::Included(start) | Bound::Excluded(start),
                Bound::Included(end) | Bound::Excluded(end),
            ) => {
                check_pair(start, end);
                *start > *end
            }
        };
        // std checks the range only if the map has a node, which an emptied map may have kept.
        if is_backwards && (!self.is_empty() || open_choice("whether an empty map checks a range"))
        {
            panic!("range start is greater than range end in BTreeMap");
        }
        let first = match start {
            Bound::Included(key) => self.count_before(key, false),
            Bound::Excluded(key) => self.count_before(key, true),
            Bound::Unbounded => 0,
        };
        let last = match end {
            Bound::Included(key) => self.count_before(key, true),
            Bound::Excluded(key) => self.count_before(key, false),
            Bound::Unbounded => self.len(),
        };
        let entries = self.entries.items[first..last.max(first)].iter();
        Selection(Vec::from_iter(entries.map(split)).into_iter())
    }
    fn count_before(&self, key: &K, counts_equal: bool) -> usize {
        match self.locate::<K>(key) {
            Ok(index) => index + counts_equal as usize,
            Err(index) => index,
        }
    }
}

impl<K, V, O: Order> Owner for Map<K, V, O> {
    fn release(&mut self) {
        self.clear();
    }
}
impl<K, V, O: Order> Default for Map<K, V, O> {
    fn default() -> Self {
        Map::new()
    }
}
impl<K: Clone, V: Clone, O: Order> Clone for Map<K, V, O> {
    fn clone(&self) -> Self {
        if has_custom_clone::<(K, V)>() {
            if O::IS_HASHED && !is_pure(<(K, V) as Clone>::clone) && self.len() > 1 {
                unspecified("the order in which a hash map clones its entries");
            }
        }
        Map::of(self.entries.clone())
    }
}

impl<K: Eq + Hash, V: Eq> Eq for Map<K, V, Hashed> {}
impl<K: Eq + Hash, V: PartialEq> PartialEq for Map<K, V, Hashed> {
    fn eq(&self, other: &Self) -> bool {
        if self.len() != other.len() {
            return false;
        }
        if !is_transparent::<V>() && !is_total(<V as PartialEq>::eq) && self.len() > 1 {
            unspecified("the order in which `==` compares the values of hash maps");
        }
        let mut entries = self.entries.iter();
        entries.all(|entry| Some(&entry.1) == other.get::<K>(&entry.0))
    }
}
impl<K: Eq, V: Eq> Eq for Map<K, V, Sorted> {}
impl<K: PartialEq, V: PartialEq> PartialEq for Map<K, V, Sorted> {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.entries.iter().zip(other.entries.iter());
        self.len() == other.len() && pairs.all(|(a, b)| *a == *b)
    }
}

impl<K: Borrow<Q>, Q, V, O: Order + Lookup<K, Q>> Index<&Q> for Map<K, V, O> {
    type Output = V;
    fn index(&self, key: &Q) -> &V {
        self.get::<Q>(key).expect("no entry found for key")
    }
}

impl<K, V, O: Order + Lookup<K>> Extend<(K, V)> for Map<K, V, O> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        let entries = entries.into_iter();
        if O::IS_HASHED {
            reserve_for::<(K, V, u8), I::IntoIter>(&entries);
        }
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}
impl<K: Eq + Hash, V> FromIterator<(K, V)> for Map<K, V, Hashed> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map: Self = Map::new();
        map.extend(entries);
        map
    }
}
/// Of entries with equal keys the last value stays.
impl<K: Ord, V> FromIterator<(K, V)> for Map<K, V, Sorted> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map: Self = Map::new();
        if drops_visibly::<(K, V)>() {
            for (key, value) in Vec::from_iter(entries) {
                map.expect_new(&key);
                check_equality(&map.entries.items, &key, None);
                map.insert(key, value);
            }
        } else if is_transparent::<K>() {
            let entries = entries.into_iter();
            reserve_for::<(K, V), I::IntoIter>(&entries);
            map.extend(entries);
        } else {
            let keeps_first = open_choice("which of two equal keys `collect` keeps");
            for (key, value) in Vec::from_iter(entries) {
                let found = map.locate::<K>(&key);
                check_equality(&map.entries.items, &key, found.ok());
                match found {
                    Ok(index) if keeps_first => map.entries.items[index].1 = value,
                    Ok(index) => map.entries.items[index] = (key, value),
                    Err(index) => map.entries.insert(index, (key, value)),
                }
            }
        }
        map
    }
}

/// std's `collect` sorts by `cmp` and then drops duplicates by `==`, so these must find the same key.
fn check_equality<K: Ord, V>(entries: &[(K, V)], key: &K, found: Option<usize>) {
    let compares = is_total(<K as PartialEq>::ne)
        || is_pure(<K as PartialEq>::ne) && open_choice("whether `collect` compares keys by `==`");
    if !is_pure(<K as PartialEq>::ne) && !entries.is_empty() {
        unspecified("whether `collect` compares keys by `==`");
    } else if compares {
        for index in 0..entries.len() {
            let is_new = found != Some(index);
            if (entries[index].0 != *key) != is_new || (*key != entries[index].0) != is_new {
                unspecified("which keys `collect` takes for equal where `==` and `cmp` disagree");
            }
        }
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
