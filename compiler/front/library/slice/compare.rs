//! Comparing slices, and finding items and parts in them.

use crate::cmp::Ordering;

impl<T: Eq> Eq for [T] {}
impl<T: PartialEq<U>, U> PartialEq<[U]> for [T] {
    fn eq(&self, other: &[U]) -> bool {
        if self.len() != other.len() {
            return false;
        }
        for index in 0..self.len() {
            if self[index] != other[index] {
                return false;
            }
        }
        true
    }
}

impl<T: PartialOrd> PartialOrd for [T] {
    fn partial_cmp(&self, other: &[T]) -> Option<Ordering> {
        for index in 0..self.len().min(other.len()) {
            let order = T::partial_cmp(&self[index], &other[index])?;
            if order.is_ne() {
                return Some(order);
            }
        }
        Some(Ord::cmp(&self.len(), &other.len()))
    }
}

impl<T: Ord> Ord for [T] {
    fn cmp(&self, other: &[T]) -> Ordering {
        for index in 0..self.len().min(other.len()) {
            let order = T::cmp(&self[index], &other[index]);
            if order.is_ne() {
                return order;
            }
        }
        Ord::cmp(&self.len(), &other.len())
    }
}

impl<T: PartialEq> [T] {
    pub fn contains(&self, wanted: &T) -> bool {
        for index in 0..self.len() {
            if self[index] == *wanted {
                return true;
            }
        }
        false
    }

    pub fn starts_with(&self, prefix: &[T]) -> bool {
        prefix.len() <= self.len() && *prefix == *self.before(prefix.len())
    }
    pub fn ends_with(&self, suffix: &[T]) -> bool {
        suffix.len() <= self.len() && *suffix == *self.after(self.len() - suffix.len())
    }

    pub fn strip_prefix<P: AsRef<[T]>>(&self, prefix: &P) -> Option<&[T]> {
        let prefix = P::as_ref(prefix);
        if prefix.len() <= self.len() && *self.before(prefix.len()) == *prefix {
            Some(self.after(prefix.len()))
        } else {
            None
        }
    }
    pub fn strip_suffix<P: AsRef<[T]>>(&self, suffix: &P) -> Option<&[T]> {
        let suffix = P::as_ref(suffix);
        if suffix.len() <= self.len() && *self.after(self.len() - suffix.len()) == *suffix {
            Some(self.before(self.len() - suffix.len()))
        } else {
            None
        }
    }
}
