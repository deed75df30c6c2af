//! What only `BTreeMap` and `BTreeSet` have.

use crate::borrow::Borrow;
use crate::cmp::Ordering;
use crate::collections::entry::OccupiedEntry;
use crate::collections::iter::{Iter, IterMut, Keys, Selection};
use crate::collections::map::{ExtractIf, Map, Sorted, split};
use crate::collections::set::{self, Set};
use crate::hash::{Hash, Hasher};
use crate::intrinsics::{drops_visibly, is_library, is_transparent, open_choice, unspecified};
use crate::laws::{check_pair, is_pure, is_total};
use crate::ops::{Bound, RangeBounds};
use crate::vec::reserve_for;

impl<K, V> Map<K, V, Sorted> {
    pub fn new() -> Self {
        Map::empty(Sorted)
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
                is_hashed: false,
            })
        }
    }
    pub fn last_entry(&mut self) -> Option<OccupiedEntry<K, V>> {
        let index = self.len().checked_sub(1)?;
        Some(OccupiedEntry {
            entries: &mut self.entries,
            index,
            is_hashed: false,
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
        Map {
            entries: self.entries.split_off(index),
            order: Sorted,
        }
    }

    pub fn range<Q: Ord, R: RangeBounds<Q>>(&self, range: R) -> Selection<Iter<(&K, &V), Sorted>>
    where
        K: Borrow<Q>,
    {
        let mut entries = self.iter();
        (entries.front, entries.back) = self.checked_positions::<Q, R>(&range);
        Selection(entries)
    }
    pub fn range_mut<Q: Ord, R: RangeBounds<Q>>(
        &mut self,
        range: R,
    ) -> Selection<IterMut<K, V, Sorted>>
    where
        K: Borrow<Q>,
    {
        let (front, back) = self.checked_positions::<Q, R>(&range);
        let mut entries = self.iter_mut();
        (entries.0.front, entries.0.back) = (front, back);
        Selection(entries)
    }
    pub fn extract_if<R: RangeBounds<K>, F: FnMut(&K, &mut V) -> bool>(
        &mut self,
        range: R,
        test: F,
    ) -> ExtractIf<K, V, F> {
        self.extraction(range, test)
    }
    fn extraction<R: RangeBounds<K>, F>(&mut self, range: R, test: F) -> ExtractIf<K, V, F> {
        if !is_library::<R>() || drops_visibly::<R>() {
            unspecified("when `extract_if` reads and drops its range");
        }
        let (index, last) = self.positions(range.start_bound(), range.end_bound());
        ExtractIf {
            entries: &mut self.entries,
            index,
            count: last - index,
            test,
        }
    }

    fn checked_positions<Q: Ord, R: RangeBounds<Q>>(&self, range: &R) -> (usize, usize)
    where
        K: Borrow<Q>,
    {
        let (start, end) = (R::start_bound(range), R::end_bound(range));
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
        self.positions(start, end)
    }
    /// The position of the first entry in the range, and the one after the last.
    fn positions<Q: Ord>(&self, start: Bound<&Q>, end: Bound<&Q>) -> (usize, usize)
    where
        K: Borrow<Q>,
    {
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
        (first, last.max(first))
    }
    fn count_before<Q: Ord>(&self, key: &Q, counts_equal: bool) -> usize
    where
        K: Borrow<Q>,
    {
        match self.locate::<Q>(key) {
            Ok(index) => index + counts_equal as usize,
            Err(index) => index,
        }
    }
}

impl<K: Eq, V: Eq> Eq for Map<K, V, Sorted> {}
impl<K: PartialEq, V: PartialEq> PartialEq for Map<K, V, Sorted> {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.entries.iter().zip(other.entries.iter());
        self.len() == other.len() && pairs.all(|(a, b)| *a == *b)
    }
}
impl<K: PartialOrd, V: PartialOrd> PartialOrd for Map<K, V, Sorted> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(&self.entries, &other.entries)
    }
}
impl<K: Ord, V: Ord> Ord for Map<K, V, Sorted> {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&self.entries, &other.entries)
    }
}
impl<K: Hash, V: Hash> Hash for Map<K, V, Sorted> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(&self.entries, state);
    }
}

/// Of entries with equal keys the last value stays.
impl<K: Ord, V> FromIterator<(K, V)> for Map<K, V, Sorted> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map: Self = Map::empty(Sorted);
        if drops_visibly::<(K, V)>() {
            for (key, value) in Vec::from_iter(entries) {
                map.expect_new(&key);
                check_equality(&map.entries.items, &key, map.locate::<K>(&key));
                map.insert(key, value);
            }
        } else if is_transparent::<K>() {
            let entries = entries.into_iter();
            reserve_for::<(K, V), I::IntoIter>(&entries);
            <Self as Extend<(K, V)>>::extend(&mut map, entries);
        } else {
            let keeps_first = open_choice("which of two equal keys `collect` keeps");
            for (key, value) in Vec::from_iter(entries) {
                let found = map.locate::<K>(&key);
                check_equality(&map.entries.items, &key, found);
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

/// std's `collect` sorts by `cmp` and then drops duplicates by `==`, so these must agree on the key's neighbours.
fn check_equality<K: Ord, V>(entries: &[(K, V)], key: &K, found: Result<usize, usize>) {
    let compares = is_total(<K as PartialEq>::ne)
        || is_pure(<K as PartialEq>::ne) && open_choice("whether `collect` compares keys by `==`");
    if !is_pure(<K as PartialEq>::ne) && !entries.is_empty() {
        unspecified("whether `collect` compares keys by `==`");
    } else if compares {
        let (Ok(place) | Err(place)) = found;
        for index in place.saturating_sub(1)..entries.len().min(place + 2) {
            let is_new = found != Ok(index);
            if (entries[index].0 != *key) != is_new || (*key != entries[index].0) != is_new {
                unspecified("which keys `collect` takes for equal where `==` and `cmp` disagree");
            }
        }
    }
}

impl<K: Ord, V, const N: usize> From<[(K, V); N]> for Map<K, V, Sorted> {
    fn from(entries: [(K, V); N]) -> Self {
        <Self as FromIterator<(K, V)>>::from_iter(entries)
    }
}

impl<T> Set<T, Sorted> {
    pub fn new() -> Self {
        Set {
            map: Map::empty(Sorted),
        }
    }
}

impl<T: Ord> Set<T, Sorted> {
    pub fn first(&self) -> Option<&T> {
        Some(self.map.first_key_value()?.0)
    }
    pub fn last(&self) -> Option<&T> {
        Some(self.map.last_key_value()?.0)
    }
    pub fn pop_first(&mut self) -> Option<T> {
        Some(self.map.pop_first()?.0)
    }
    pub fn pop_last(&mut self) -> Option<T> {
        Some(self.map.pop_last()?.0)
    }
    pub fn append(&mut self, other: &mut Self) {
        self.map.append(&mut other.map);
    }
    pub fn split_off(&mut self, item: &T) -> Self {
        Set {
            map: self.map.split_off(item),
        }
    }
    pub fn range<Q: Ord, R: RangeBounds<Q>>(
        &self,
        range: R,
    ) -> Selection<Keys<Iter<(&T, &()), Sorted>>>
    where
        T: Borrow<Q>,
    {
        Selection(Keys(self.map.range::<Q, R>(range).0))
    }
    pub fn extract_if<R: RangeBounds<T>, F: FnMut(&T) -> bool>(
        &mut self,
        range: R,
        test: F,
    ) -> set::ExtractIf<T, F> {
        set::ExtractIf(self.map.extraction(range, test))
    }
}

impl<T: PartialOrd> PartialOrd for Set<T, Sorted> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        PartialOrd::partial_cmp(&self.map, &other.map)
    }
}
impl<T: Ord> Ord for Set<T, Sorted> {
    fn cmp(&self, other: &Self) -> Ordering {
        Ord::cmp(&self.map, &other.map)
    }
}
impl<T: Hash> Hash for Set<T, Sorted> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Hash::hash(&self.map, state);
    }
}
impl<T: Ord, const N: usize> From<[T; N]> for Set<T, Sorted> {
    fn from(items: [T; N]) -> Self {
        <Self as FromIterator<T>>::from_iter(items)
    }
}
