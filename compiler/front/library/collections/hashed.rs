//! What only `HashMap` and `HashSet` have.

use crate::borrow::Borrow;
use crate::collections::lookup::Lookup;
use crate::collections::map::{ExtractIf, Hashed, Map, Order};
use crate::collections::set::{self, Set};
use crate::hash::{BuildHasher, Hash, RandomState};
use crate::intrinsics::{is_transparent, read, unspecified, write};
use crate::laws::is_total;
use crate::vec::{IntoIter, any_capacity, check_capacity};

impl<K, V> Map<K, V, Hashed<RandomState>> {
    pub fn new() -> Self {
        Map::empty(Hashed(RandomState::new()))
    }
    pub fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_hasher(capacity, RandomState::new())
    }
}

impl<K, V, S> Map<K, V, Hashed<S>> {
    pub fn with_hasher(hasher: S) -> Self {
        Map::empty(Hashed(hasher))
    }
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        check_capacity::<(K, V, u8)>(capacity);
        Map::empty(Hashed(hasher))
    }
    pub fn hasher(&self) -> &S {
        &self.order.0
    }

    pub fn capacity(&self) -> usize {
        any_capacity(self.len())
    }
    /// A table has a byte of its own for each entry.
    pub fn reserve(&mut self, additional: usize) {
        check_capacity::<(K, V, u8)>(self.len().strict_add(additional));
        // This and the next may give it another order.
        self.order.seeded((true, additional));
    }
    pub fn shrink_to(&mut self, capacity: usize) {
        self.order.seeded((false, capacity));
    }
    pub fn shrink_to_fit(&mut self) {
        self.shrink_to(0);
    }

    pub fn drain(&mut self) -> IntoIter<(K, V)> {
        self.order.arrange(crate::mem::take(&mut self.entries)).into_iter()
    }
    pub fn extract_if<F: FnMut(&K, &mut V) -> bool>(&mut self, test: F) -> ExtractIf<K, V, F> {
        self.extraction(test)
    }
    fn extraction<F>(&mut self, test: F) -> ExtractIf<K, V, F> {
        write(&mut self.entries, self.order.arrange(read(&self.entries)));
        ExtractIf {
            count: self.len(),
            entries: &mut self.entries,
            index: 0,
            test,
        }
    }

    pub fn get_disjoint_mut<Q, const N: usize>(&mut self, keys: [&Q; N]) -> [Option<&mut V>; N]
    where
        K: Borrow<Q>,
        Hashed<S>: Lookup<K, Q>,
    {
        let found = keys.map(|key| self.locate::<Q>(key).ok());
        for later in 0..N {
            let is_repeated = found[later].is_some() && found[..later].contains(&found[later]);
            assert!(!is_repeated, "duplicate keys found");
        }
        found.map(|index| Some(&mut self.entries.items[index?].1))
    }
}

impl<K: Eq + Hash, V: Eq, S: BuildHasher> Eq for Map<K, V, Hashed<S>> {}
impl<K: Eq + Hash, V: PartialEq, S: BuildHasher> PartialEq for Map<K, V, Hashed<S>> {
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

impl<K: Eq + Hash, V, S: BuildHasher + Default> FromIterator<(K, V)> for Map<K, V, Hashed<S>> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map: Self = Map::empty(Hashed(S::default()));
        <Self as Extend<(K, V)>>::extend(&mut map, entries);
        map
    }
}
impl<K: Eq + Hash, V, const N: usize> From<[(K, V); N]> for Map<K, V, Hashed<RandomState>> {
    fn from(entries: [(K, V); N]) -> Self {
        <Self as FromIterator<(K, V)>>::from_iter(entries)
    }
}

impl<T> Set<T, Hashed<RandomState>> {
    pub fn new() -> Self {
        Self::with_hasher(RandomState::new())
    }
    pub fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_hasher(capacity, RandomState::new())
    }
}

impl<T, S> Set<T, Hashed<S>> {
    pub fn with_hasher(hasher: S) -> Self {
        Set {
            map: Map::empty(Hashed(hasher)),
        }
    }
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        Set {
            map: Map::<T, (), Hashed<S>>::with_capacity_and_hasher(capacity, hasher),
        }
    }
    pub fn hasher(&self) -> &S {
        self.map.hasher()
    }

    pub fn capacity(&self) -> usize {
        self.map.capacity()
    }
    pub fn reserve(&mut self, additional: usize) {
        self.map.reserve(additional);
    }
    pub fn shrink_to(&mut self, capacity: usize) {
        self.map.shrink_to(capacity);
    }
    pub fn shrink_to_fit(&mut self) {
        self.map.shrink_to_fit();
    }

    pub fn drain(&mut self) -> IntoIter<T> {
        let entries = crate::mem::take(&mut self.map.entries);
        let map = Map {
            entries: self.map.order.seeded(entries),
            order: Hashed(()),
        };
        map.into_keys()
    }
    pub fn extract_if<F: FnMut(&T) -> bool>(&mut self, test: F) -> set::ExtractIf<T, F> {
        set::ExtractIf(self.map.extraction(test))
    }
}

impl<T: Eq + Hash, const N: usize> From<[T; N]> for Set<T, Hashed<RandomState>> {
    fn from(items: [T; N]) -> Self {
        <Self as FromIterator<T>>::from_iter(items)
    }
}
