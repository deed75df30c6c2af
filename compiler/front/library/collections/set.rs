//! What `HashSet` and `BTreeSet` share. They are maps with no values.

use crate::borrow::Borrow;
use crate::clone::clones_copies;
use crate::collections::iter::{Iter, Keys, Selection};
use crate::collections::lookup::Lookup;
use crate::collections::map::{self, Map, Order};
use crate::intrinsics::{has_custom_clone, is_plain_key, is_transparent, open_choice};
use crate::iter::flags::{LEAVES_TRACE, RUNS_CODE};
use crate::ops::{BitAnd, BitOr, BitXor, Sub};
use crate::vec::{IntoIter, reserve_for};

pub struct Set<T, O> {
    pub(crate) map: Map<T, (), O>,
}

impl<T, O: Order> Set<T, O> {
    pub fn len(&self) -> usize {
        self.map.len()
    }
    pub fn is_empty(&self) -> bool {
        self.map.is_empty()
    }
    pub fn clear(&mut self) {
        self.map.clear();
    }
    pub fn iter(&self) -> Keys<Iter<(&T, &()), O::Kind>> {
        self.map.keys()
    }
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        self.map.retain(|item, _| keep(item));
    }

    pub fn contains<Q>(&self, item: &Q) -> bool
    where
        T: Borrow<Q>,
        O: Lookup<T, Q>,
    {
        self.map.contains_key::<Q>(item)
    }
    pub fn get<Q>(&self, item: &Q) -> Option<&T>
    where
        T: Borrow<Q>,
        O: Lookup<T, Q>,
    {
        Some(self.map.get_key_value::<Q>(item)?.0)
    }
    pub fn remove<Q>(&mut self, item: &Q) -> bool
    where
        T: Borrow<Q>,
        O: Lookup<T, Q>,
    {
        self.map.remove_entry::<Q>(item).is_some()
    }
    pub fn take<Q>(&mut self, item: &Q) -> Option<T>
    where
        T: Borrow<Q>,
        O: Lookup<T, Q>,
    {
        Some(self.map.remove_entry::<Q>(item)?.0)
    }
}

impl<T, O: Order + Lookup<T>> Set<T, O> {
    pub fn insert(&mut self, item: T) -> bool {
        self.map.insert(item, ()).is_none()
    }
    pub fn replace(&mut self, item: T) -> Option<T> {
        let old = self.map.remove_entry::<T>(&item);
        self.insert(item);
        Some(old?.0)
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        // Where the user's impls could notice, every item is looked for.
        if is_plain_key::<T, T>() && is_transparent::<T>() && self.len() > other.len() {
            return false;
        }
        self.select(other, false).is_empty()
    }
    pub fn is_superset(&self, other: &Self) -> bool {
        other.is_subset(self)
    }
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.overlap(other).is_empty()
    }

    pub fn intersection(&self, other: &Self) -> Selection<Keys<Iter<(&T, &()), O::Kind>>> {
        Selection(self.shared(other).iter())
    }
    pub fn difference(&self, other: &Self) -> Selection<Keys<Iter<(&T, &()), O::Kind>>> {
        Selection(self.select(other, false).iter())
    }
    pub fn union(&self, other: &Self) -> Selection<Keys<Iter<(&T, &()), O::Kind>>> {
        Selection(self.united(other).iter())
    }
    pub fn symmetric_difference(&self, other: &Self) -> Selection<Keys<Iter<(&T, &()), O::Kind>>> {
        Selection(self.unshared(other).iter())
    }

    fn shared(&self, other: &Self) -> Self {
        if !is_transparent::<T>() && open_choice("which set a shared item is taken from") {
            return other.select(self, true);
        }
        self.overlap(other)
    }
    /// It goes through the smaller set, where that cannot be noticed.
    fn overlap(&self, other: &Self) -> Self {
        if is_plain_key::<T, T>() && is_transparent::<T>() && self.len() > other.len() {
            return other.select(self, true);
        }
        self.select(other, true)
    }
    fn united(&self, other: &Self) -> Self {
        if !is_transparent::<T>() && open_choice("which set a shared item is taken from") {
            return other.joined(self);
        }
        self.joined(other)
    }
    fn unshared(&self, other: &Self) -> Self {
        self.select(other, false).joined(&other.select(self, false))
    }

    /// The items that are in `other`, or those that are not.
    fn select(&self, other: &Self, shared: bool) -> Self {
        let mut entries = self.map.entries;
        entries.retain(|entry| other.contains::<T>(&entry.0) == shared);
        Set {
            map: Map {
                entries,
                order: self.map.order,
            },
        }
    }
    fn joined(&self, other: &Self) -> Self {
        let mut all = *self;
        for entry in other.map.entries {
            all.insert(entry.0);
        }
        all
    }
}

impl<T, O: Order + Default> Default for Set<T, O> {
    fn default() -> Self {
        Set {
            map: Map::default(),
        }
    }
}
impl<T: Clone, O: Order + Default> Set<T, O> {
    /// The result of an operator, which has a new hasher.
    fn collected(&self) -> Self {
        Set {
            map: self.map.cloned_with(O::default()),
        }
    }
}
impl<T: Clone, O: Order + Clone> Clone for Set<T, O> {
    fn clone(&self) -> Self {
        Set {
            map: self.map.clone(),
        }
    }
}
impl<T, O> Eq for Set<T, O> where Map<T, (), O>: Eq {}
impl<T, O> PartialEq for Set<T, O>
where
    Map<T, (), O>: PartialEq,
{
    fn eq(&self, other: &Self) -> bool {
        self.map == other.map
    }
}

impl<T: Clone, O: Order + Lookup<T> + Default> BitAnd<&Set<T, O>> for &Set<T, O> {
    type Output = Set<T, O>;
    fn bitand(self, other: &Set<T, O>) -> Set<T, O> {
        self.shared(other).collected()
    }
}
impl<T: Clone, O: Order + Lookup<T> + Default> BitOr<&Set<T, O>> for &Set<T, O> {
    type Output = Set<T, O>;
    fn bitor(self, other: &Set<T, O>) -> Set<T, O> {
        self.united(other).collected()
    }
}
impl<T: Clone, O: Order + Lookup<T> + Default> BitXor<&Set<T, O>> for &Set<T, O> {
    type Output = Set<T, O>;
    fn bitxor(self, other: &Set<T, O>) -> Set<T, O> {
        self.unshared(other).collected()
    }
}
impl<T: Clone, O: Order + Lookup<T> + Default> Sub<&Set<T, O>> for &Set<T, O> {
    type Output = Set<T, O>;
    fn sub(self, other: &Set<T, O>) -> Set<T, O> {
        self.select(other, false).collected()
    }
}

impl<T, O: Order + Lookup<T>> Extend<T> for Set<T, O> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        let items = items.into_iter();
        if O::IS_HASHED {
            reserve_for::<(T, u8), I::IntoIter>(&items);
        }
        for item in items {
            self.insert(item);
        }
    }
}
impl<T: Copy, O: Order + Lookup<T>> Extend<&T> for Set<T, O> {
    fn extend<I: IntoIterator<Item = &T>>(&mut self, items: I) {
        if has_custom_clone::<T>() && clones_copies() {
            return <Self as Extend<T>>::extend(self, items.into_iter().cloned());
        }
        <Self as Extend<T>>::extend(self, items.into_iter().copied());
    }
}
impl<T, O> FromIterator<T> for Set<T, O>
where
    Map<T, (), O>: FromIterator<(T, ())>,
{
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Set {
            map: items.into_iter().map(|item| (item, ())).collect(),
        }
    }
}

pub struct ExtractIf<'a, T, F>(pub(crate) map::ExtractIf<T, (), F>);

impl<T, F: FnMut(&T) -> bool> Iterator for ExtractIf<T, F> {
    type Item = T;
    const FLAGS: u16 = RUNS_CODE | LEAVES_TRACE;
    fn next(&mut self) -> Option<T> {
        Some(self.0.next_by(|test, entry| test(&entry.0))?.0)
    }
}

impl<T, O: Order> IntoIterator for Set<T, O> {
    type Item = T;
    type IntoIter = IntoIter<T>;
    fn into_iter(self) -> IntoIter<T> {
        self.map.into_keys()
    }
}
impl<T, O: Order> IntoIterator for &Set<T, O> {
    type Item = &T;
    type IntoIter = Keys<Iter<(&T, &()), O::Kind>>;
    fn into_iter(self) -> Keys<Iter<(&T, &()), O::Kind>> {
        self.iter()
    }
}
