//! A place in a map that may or may not hold a value.

pub enum Entry<'a, K, V> {
    Occupied(OccupiedEntry<K, V>),
    Vacant(VacantEntry<K, V>),
}

impl<K, V> Entry<K, V> {
    // Each of these borrows the value in one place, so that the simplifier can tell what the borrow leads to.
    pub fn or_insert(self, value: V) -> &mut V {
        let entry = match self {
            Entry::Occupied(entry) => entry,
            Entry::Vacant(entry) => entry.insert_entry(value),
        };
        entry.into_mut()
    }
    pub fn or_insert_with<F: FnOnce() -> V>(self, f: F) -> &mut V {
        let entry = match self {
            Entry::Occupied(entry) => entry,
            Entry::Vacant(entry) => entry.insert_entry(f()),
        };
        entry.into_mut()
    }
    pub fn or_insert_with_key<F: FnOnce(&K) -> V>(self, f: F) -> &mut V {
        let entry = match self {
            Entry::Occupied(entry) => entry,
            Entry::Vacant(entry) => entry.insert_entry(f(&entry.key)),
        };
        entry.into_mut()
    }
    pub fn or_default(self) -> &mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }
    pub fn insert_entry(self, value: V) -> OccupiedEntry<K, V> {
        match self {
            Entry::Occupied(mut entry) => {
                entry.insert(value);
                entry
            }
            Entry::Vacant(entry) => entry.insert_entry(value),
        }
    }
    pub fn and_modify<F: FnOnce(&mut V)>(self, f: F) -> Entry<K, V> {
        if let Entry::Occupied(entry) = self {
            f(entry.into_mut());
        }
        self
    }
    pub fn key(&self) -> &K {
        match self {
            Entry::Occupied(entry) => entry.key(),
            Entry::Vacant(entry) => entry.key(),
        }
    }
}

pub struct OccupiedEntry<'a, K, V> {
    pub(crate) entries: &mut Vec<(K, V)>,
    pub(crate) index: usize,
    pub(crate) is_hashed: bool,
}

/// A hash map fills the gap with its last entry.
pub(crate) fn take_entry<K, V>(entries: &mut Vec<(K, V)>, index: usize, is_hashed: bool) -> (K, V) {
    if is_hashed {
        entries.swap_remove(index)
    } else {
        entries.remove(index)
    }
}

impl<K, V> OccupiedEntry<K, V> {
    pub fn key(&self) -> &K {
        &self.entries.items[self.index].0
    }
    pub fn get(&self) -> &V {
        &self.entries.items[self.index].1
    }
    pub fn get_mut(&mut self) -> &mut V {
        &mut self.entries.items[self.index].1
    }
    pub fn into_mut(self) -> &mut V {
        &mut self.entries.items[self.index].1
    }
    pub fn insert(&mut self, value: V) -> V {
        crate::mem::replace(self.get_mut(), value)
    }
    pub fn remove(self) -> V {
        self.remove_entry().1
    }
    pub fn remove_entry(self) -> (K, V) {
        take_entry(self.entries, self.index, self.is_hashed)
    }
}

pub struct VacantEntry<'a, K, V> {
    pub(crate) entries: &mut Vec<(K, V)>,
    pub(crate) index: usize,
    pub(crate) key: K,
    pub(crate) is_hashed: bool,
}

impl<K, V> VacantEntry<K, V> {
    pub fn key(&self) -> &K {
        &self.key
    }
    pub fn into_key(self) -> K {
        self.key
    }
    pub fn insert_entry(self, value: V) -> OccupiedEntry<K, V> {
        self.entries.insert(self.index, (self.key, value));
        OccupiedEntry {
            entries: self.entries,
            index: self.index,
            is_hashed: self.is_hashed,
        }
    }
    pub fn insert(self, value: V) -> &mut V {
        self.entries.insert(self.index, (self.key, value));
        &mut self.entries.items[self.index].1
    }
}
