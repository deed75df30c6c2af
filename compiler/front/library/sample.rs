//! The sample for a generic parameter whose values are compared. `src/entry/universal.rs` says what it stands for.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Display, Formatter};
use crate::hash::{Hash, Hasher};
use crate::intrinsics::inspect_sample;

/// A key, and a tag that no comparison sees. It has C's layout.
#[derive(Clone, Copy, Default)]
pub(crate) struct Keyed<K>(K, u8);

impl<K: PartialEq> PartialEq for Keyed<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
impl<K: Eq> Eq for Keyed<K> {}

impl<K: PartialOrd> PartialOrd for Keyed<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        K::partial_cmp(&self.0, &other.0)
    }
    fn lt(&self, other: &Self) -> bool {
        self.0 < other.0
    }
    fn le(&self, other: &Self) -> bool {
        self.0 <= other.0
    }
    fn gt(&self, other: &Self) -> bool {
        self.0 > other.0
    }
    fn ge(&self, other: &Self) -> bool {
        self.0 >= other.0
    }
}
impl<K: Ord> Ord for Keyed<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        K::cmp(&self.0, &other.0)
    }
}

impl<K: Hash> Hash for Keyed<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        inspect_sample();
        K::hash(&self.0, state);
    }
}
impl<K: Debug> Debug for Keyed<K> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        inspect_sample();
        write!(f, "{:?}#{}", self.0, self.1)
    }
}
impl<K: Debug> Display for Keyed<K> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        <Self as Debug>::fmt(self, f)
    }
}
