//! What `HashMap` and `BTreeMap` share: a list of entries, which a `BTreeMap` keeps in the order of their keys.

use crate::borrow::Borrow;
use crate::collections::entry::{Entry, OccupiedEntry, VacantEntry, take_entry};
use crate::collections::iter::{Iter, IterMut, Keys, Values};
use crate::collections::lookup::Lookup;
use crate::collections::shuffled;
use crate::intrinsics::{
    are_alike, drops_visibly, has_custom_clone, hash_seed, needs_drop, read, retype, unspecified, unsupported, write,
};
use crate::iter::flags::{LEAVES_TRACE, RUNS_CODE};
use crate::laws::{always_ends, is_pure};
use crate::mem::{ManuallyDrop, Owner, drop_in_place};
use crate::ops::Index;
use crate::vec::{IntoIter, reserve_for};

pub struct Map<K, V, O> {
    pub(crate) entries: Vec<(K, V)>,
    pub(crate) order: O,
}

#[derive(Clone, Default)]
pub struct Hashed<S>(pub(crate) S);
#[derive(Clone, Default)]
pub struct Sorted;
/// The order of a hash map, whatever its hasher.
pub type AnyOrder = Hashed<()>;

pub(crate) trait Order {
    const IS_HASHED: bool;
    /// Itself, without a hasher.
    type Kind: Order;
    /// The same value, which a proof must then take to depend on this map's order.
    fn seeded<T>(&self, value: T) -> T;
    /// The items in the order that iteration shows them.
    fn arrange<T>(&self, items: Vec<T>) -> Vec<T>;
}

impl<S> Order for Hashed<S> {
    const IS_HASHED: bool = true;
    type Kind = AnyOrder;
    fn seeded<T>(&self, value: T) -> T {
        let (_, value) = hash_seed((&self.0, value));
        value
    }
    fn arrange<T>(&self, items: Vec<T>) -> Vec<T> {
        shuffled(self.seeded(items))
    }
}
impl Order for Sorted {
    const IS_HASHED: bool = false;
    type Kind = Sorted;
    fn seeded<T>(&self, value: T) -> T {
        value
    }
    fn arrange<T>(&self, items: Vec<T>) -> Vec<T> {
        items
    }
}

impl<K, V, O: Order> Map<K, V, O> {
    pub(crate) fn empty(order: O) -> Self {
        Map {
            entries: Vec::new(),
            order,
        }
    }
    pub fn len(&self) -> usize {
        self.entries.len()
    }
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
    pub fn clear(&mut self) {
        if drops_visibly::<(K, V)>() {
            self.order.arrange(self.entries.split_off(0));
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
        <O as Lookup<K, Q>>::locate(&self.entries.items, wanted)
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
        Some(take_entry(&mut self.entries, index, O::IS_HASHED))
    }

    /// An entry that is already there keeps its key.
    pub fn insert(&mut self, key: K, value: V) -> Option<V>
    where
        O: Lookup<K>,
    {
        match self.locate::<K>(&key) {
            Ok(index) => Some(crate::mem::replace(&mut self.entries.items[index].1, value)),
            Err(index) => {
                if O::IS_HASHED {
                    self.entries.push((key, value));
                } else {
                    self.entries.insert(index, (key, value));
                }
                None
            }
        }
    }
    pub fn entry(&mut self, key: K) -> Entry<K, V>
    where
        O: Lookup<K>,
    {
        let (found, entries) = (self.locate::<K>(&key), &mut self.entries);
        match found {
            Ok(index) => Entry::Occupied(OccupiedEntry {
                entries,
                index,
                is_hashed: O::IS_HASHED,
            }),
            Err(index) => Entry::Vacant(VacantEntry {
                entries,
                index,
                key,
                is_hashed: O::IS_HASHED,
            }),
        }
    }

    pub fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut keep: F) {
        if drops_visibly::<(K, V)>() || !always_ends(keep) {
            write(&mut self.entries, self.order.arrange(read(&self.entries)));
        }
        self.entries
            .retain_mut(|entry| keep(&entry.0, &mut entry.1));
    }

    pub fn iter(&self) -> Iter<(&K, &V), O::Kind> {
        let entries = self.order.seeded::<&[(K, V)]>(&self.entries.items);
        Iter::new(retype::<&[(K, V)], &[(&K, &V)]>(entries))
    }
    pub fn keys(&self) -> Keys<Iter<(&K, &V), O::Kind>> {
        Keys(self.iter())
    }
    pub fn values(&self) -> Values<Iter<(&K, &V), O::Kind>> {
        Values(self.iter())
    }
    pub fn iter_mut(&mut self) -> IterMut<K, V, O::Kind> {
        if O::IS_HASHED {
            write(&mut self.entries, self.order.seeded(read(&self.entries)));
        }
        IterMut(self.entries.items.iter_mut())
    }
    pub fn values_mut(&mut self) -> Values<IterMut<K, V, O::Kind>> {
        Values(self.iter_mut())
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
        self.order.arrange(items).into_iter()
    }
}

pub(crate) fn split<K, V>(entry: &(K, V)) -> (&K, &V) {
    (&entry.0, &entry.1)
}

impl<K, V, O: Order> Owner for Map<K, V, O> {
    fn release(&mut self) {
        drop_in_place(&mut self.order);
        self.clear();
    }
}
impl<K, V, O: Order + Default> Default for Map<K, V, O> {
    fn default() -> Self {
        Map::empty(O::default())
    }
}
impl<K: Clone, V: Clone, O: Order + Clone> Clone for Map<K, V, O> {
    fn clone(&self) -> Self {
        self.cloned_with(O::clone(&self.order))
    }
}
impl<K: Clone, V: Clone, O: Order> Map<K, V, O> {
    pub(crate) fn cloned_with(&self, order: O) -> Self {
        if has_custom_clone::<(K, V)>() {
            if O::IS_HASHED && !is_pure(<(K, V) as Clone>::clone) && self.len() > 1 {
                unspecified("the order in which a hash map clones its entries");
            }
        }
        let entries = self.entries.clone();
        // std leaves each copy of a key where the original was, and searches as if it belonged there.
        if has_custom_clone::<K>() {
            for index in 0..entries.len() {
                if !are_alike(&entries[index].0, &self.entries[index].0) {
                    unspecified("what a map finds once `clone` has changed a key");
                }
            }
        }
        Map { entries, order }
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
impl<K: Copy, V: Copy, O: Order + Lookup<K>> Extend<(&K, &V)> for Map<K, V, O> {
    fn extend<I: IntoIterator<Item = (&K, &V)>>(&mut self, entries: I) {
        let copies = entries.into_iter().map(|(key, value)| (*key, *value));
        <Self as Extend<(K, V)>>::extend(self, copies);
    }
}

/// Takes out the entries that pass a test, of the `count` from `index` on.
pub struct ExtractIf<'a, K, V, F> {
    pub(crate) entries: &mut Vec<(K, V)>,
    pub(crate) index: usize,
    pub(crate) count: usize,
    pub(crate) test: F,
}

impl<K, V, F> ExtractIf<K, V, F> {
    pub(crate) fn next_by(&mut self, passes: fn(&mut F, &mut (K, V)) -> bool) -> Option<(K, V)> {
        while self.count > 0 {
            self.count -= 1;
            if passes(&mut self.test, &mut self.entries.items[self.index]) {
                return Some(self.entries.remove(self.index));
            }
            self.index += 1;
        }
        None
    }
}
impl<K, V, F: FnMut(&K, &mut V) -> bool> Iterator for ExtractIf<K, V, F> {
    type Item = (K, V);
    const FLAGS: u16 = RUNS_CODE | LEAVES_TRACE;
    fn next(&mut self) -> Option<(K, V)> {
        self.next_by(|test, entry| test(&entry.0, &mut entry.1))
    }
}

impl<K, V, O: Order> IntoIterator for Map<K, V, O> {
    type Item = (K, V);
    type IntoIter = IntoIter<(K, V)>;
    fn into_iter(self) -> IntoIter<(K, V)> {
        self.order.arrange(self.entries).into_iter()
    }
}
impl<K, V, O: Order> IntoIterator for &Map<K, V, O> {
    type Item = (&K, &V);
    type IntoIter = Iter<(&K, &V), O::Kind>;
    fn into_iter(self) -> Iter<(&K, &V), O::Kind> {
        self.iter()
    }
}
impl<K, V, O: Order> IntoIterator for &mut Map<K, V, O> {
    type Item = (&K, &mut V);
    type IntoIter = IterMut<K, V, O::Kind>;
    fn into_iter(self) -> IterMut<K, V, O::Kind> {
        self.iter_mut()
    }
}
