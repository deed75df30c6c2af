//! Equality and order.

use crate::laws::check_pair;
use crate::num::{Integer, Number};

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ordering {
    Less = -1,
    Equal = 0,
    Greater = 1,
}

impl Ordering {
    pub fn is_eq(self) -> bool {
        matches!(self, Ordering::Equal)
    }
    pub fn is_ne(self) -> bool {
        !matches!(self, Ordering::Equal)
    }
    pub fn is_lt(self) -> bool {
        matches!(self, Ordering::Less)
    }
    pub fn is_gt(self) -> bool {
        matches!(self, Ordering::Greater)
    }
    pub fn is_le(self) -> bool {
        !matches!(self, Ordering::Greater)
    }
    pub fn is_ge(self) -> bool {
        !matches!(self, Ordering::Less)
    }

    pub fn reverse(self) -> Ordering {
        match self {
            Ordering::Less => Ordering::Greater,
            Ordering::Equal => Ordering::Equal,
            Ordering::Greater => Ordering::Less,
        }
    }
    pub fn then(self, other: Ordering) -> Ordering {
        match self {
            Ordering::Equal => other,
            _ => self,
        }
    }
    pub fn then_with<F: FnOnce() -> Ordering>(self, f: F) -> Ordering {
        match self {
            Ordering::Equal => f(),
            _ => self,
        }
    }
}

pub trait PartialEq<Rhs = Self> {
    fn eq(&self, other: &Rhs) -> bool;
    fn ne(&self, other: &Rhs) -> bool {
        !Self::eq(self, other)
    }
}

pub trait Eq: PartialEq {}

pub trait PartialOrd<Rhs = Self>: PartialEq<Rhs> {
    fn partial_cmp(&self, other: &Rhs) -> Option<Ordering>;
    fn lt(&self, other: &Rhs) -> bool {
        matches!(Self::partial_cmp(self, other), Some(Ordering::Less))
    }
    fn le(&self, other: &Rhs) -> bool {
        matches!(
            Self::partial_cmp(self, other),
            Some(Ordering::Less | Ordering::Equal)
        )
    }
    fn gt(&self, other: &Rhs) -> bool {
        matches!(Self::partial_cmp(self, other), Some(Ordering::Greater))
    }
    fn ge(&self, other: &Rhs) -> bool {
        matches!(
            Self::partial_cmp(self, other),
            Some(Ordering::Greater | Ordering::Equal)
        )
    }
}

pub trait Ord: Eq + PartialOrd {
    fn cmp(&self, other: &Self) -> Ordering;
    fn max(self, other: Self) -> Self {
        check_pair(&self, &other);
        if other < self { self } else { other }
    }
    fn min(self, other: Self) -> Self {
        check_pair(&self, &other);
        if other < self { other } else { self }
    }
    fn clamp(self, min: Self, max: Self) -> Self {
        check_pair(&min, &max);
        check_pair(&self, &min);
        check_pair(&self, &max);
        assert!(min <= max, "assertion failed: min <= max");
        if self < min {
            min
        } else if self > max {
            max
        } else {
            self
        }
    }
}

pub fn max<T: Ord>(a: T, b: T) -> T {
    T::max(a, b)
}
pub fn min<T: Ord>(a: T, b: T) -> T {
    T::min(a, b)
}
pub fn max_by<T, F: FnOnce(&T, &T) -> Ordering>(a: T, b: T, compare: F) -> T {
    if compare(&a, &b).is_gt() { a } else { b }
}
pub fn min_by<T, F: FnOnce(&T, &T) -> Ordering>(a: T, b: T, compare: F) -> T {
    if compare(&a, &b).is_gt() { b } else { a }
}
pub fn max_by_key<T, F: FnMut(&T) -> K, K: Ord>(a: T, b: T, mut key: F) -> T {
    if key(&b) < key(&a) { a } else { b }
}
pub fn min_by_key<T, F: FnMut(&T) -> K, K: Ord>(a: T, b: T, mut key: F) -> T {
    if key(&b) < key(&a) { b } else { a }
}

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Eq)]
pub struct Reverse<T>(pub T);

impl<T: PartialOrd> PartialOrd for Reverse<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        T::partial_cmp(&other.0, &self.0)
    }
    fn lt(&self, other: &Self) -> bool {
        other.0 < self.0
    }
    fn le(&self, other: &Self) -> bool {
        other.0 <= self.0
    }
    fn gt(&self, other: &Self) -> bool {
        other.0 > self.0
    }
    fn ge(&self, other: &Self) -> bool {
        other.0 >= self.0
    }
}
impl<T: Ord> Ord for Reverse<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        T::cmp(&other.0, &self.0)
    }
}

impl<T: Integer> Eq for T {}
impl<T: Number> PartialEq for T {
    fn eq(&self, other: &T) -> bool {
        *self == *other
    }
    fn ne(&self, other: &T) -> bool {
        *self != *other
    }
}
impl<T: Integer> PartialOrd for T {
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
    fn lt(&self, other: &T) -> bool {
        *self < *other
    }
    fn le(&self, other: &T) -> bool {
        *self <= *other
    }
    fn gt(&self, other: &T) -> bool {
        *self > *other
    }
    fn ge(&self, other: &T) -> bool {
        *self >= *other
    }
}
impl<T: Integer> Ord for T {
    fn cmp(&self, other: &T) -> Ordering {
        if *self < *other {
            Ordering::Less
        } else if *self == *other {
            Ordering::Equal
        } else {
            Ordering::Greater
        }
    }
}

impl Eq for char {}
impl PartialEq for char {
    fn eq(&self, other: &char) -> bool {
        *self == *other
    }
    fn ne(&self, other: &char) -> bool {
        *self != *other
    }
}
impl PartialOrd for char {
    fn partial_cmp(&self, other: &char) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
    fn lt(&self, other: &char) -> bool {
        *self < *other
    }
    fn le(&self, other: &char) -> bool {
        *self <= *other
    }
    fn gt(&self, other: &char) -> bool {
        *self > *other
    }
    fn ge(&self, other: &char) -> bool {
        *self >= *other
    }
}
impl Ord for char {
    fn cmp(&self, other: &char) -> Ordering {
        if *self < *other {
            Ordering::Less
        } else if *self == *other {
            Ordering::Equal
        } else {
            Ordering::Greater
        }
    }
}

impl Eq for bool {}
impl PartialEq for bool {
    fn eq(&self, other: &bool) -> bool {
        *self == *other
    }
    fn ne(&self, other: &bool) -> bool {
        *self != *other
    }
}
impl PartialOrd for bool {
    fn partial_cmp(&self, other: &bool) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
    fn lt(&self, other: &bool) -> bool {
        (*self as u8) < (*other as u8)
    }
    fn le(&self, other: &bool) -> bool {
        (*self as u8) <= (*other as u8)
    }
    fn gt(&self, other: &bool) -> bool {
        (*self as u8) > (*other as u8)
    }
    fn ge(&self, other: &bool) -> bool {
        (*self as u8) >= (*other as u8)
    }
}
impl Ord for bool {
    fn cmp(&self, other: &bool) -> Ordering {
        if (*self as u8) < (*other as u8) {
            Ordering::Less
        } else if *self == *other {
            Ordering::Equal
        } else {
            Ordering::Greater
        }
    }
}

impl<A: PartialEq<B>, B> PartialEq<&B> for &A {
    fn eq(&self, other: &&B) -> bool {
        **self == **other
    }
    fn ne(&self, other: &&B) -> bool {
        **self != **other
    }
}
impl<A: PartialEq<B>, B> PartialEq<&mut B> for &A {
    fn eq(&self, other: &&mut B) -> bool {
        **self == **other
    }
    fn ne(&self, other: &&mut B) -> bool {
        **self != **other
    }
}
impl<A: PartialEq<B>, B> PartialEq<&B> for &mut A {
    fn eq(&self, other: &&B) -> bool {
        **self == **other
    }
    fn ne(&self, other: &&B) -> bool {
        **self != **other
    }
}
impl<A: PartialEq<B>, B> PartialEq<&mut B> for &mut A {
    fn eq(&self, other: &&mut B) -> bool {
        **self == **other
    }
    fn ne(&self, other: &&mut B) -> bool {
        **self != **other
    }
}

impl<A: Eq> Eq for &A {}
impl<A: PartialOrd<B>, B> PartialOrd<&B> for &A {
    fn partial_cmp(&self, other: &&B) -> Option<Ordering> {
        A::partial_cmp(&**self, &**other)
    }
    fn lt(&self, other: &&B) -> bool {
        **self < **other
    }
    fn le(&self, other: &&B) -> bool {
        **self <= **other
    }
    fn gt(&self, other: &&B) -> bool {
        **self > **other
    }
    fn ge(&self, other: &&B) -> bool {
        **self >= **other
    }
}
impl<A: Ord> Ord for &A {
    fn cmp(&self, other: &Self) -> Ordering {
        A::cmp(&**self, &**other)
    }
}

impl<A: Eq> Eq for &mut A {}
impl<A: PartialOrd<B>, B> PartialOrd<&mut B> for &mut A {
    fn partial_cmp(&self, other: &&mut B) -> Option<Ordering> {
        A::partial_cmp(&**self, &**other)
    }
    fn lt(&self, other: &&mut B) -> bool {
        **self < **other
    }
    fn le(&self, other: &&mut B) -> bool {
        **self <= **other
    }
    fn gt(&self, other: &&mut B) -> bool {
        **self > **other
    }
    fn ge(&self, other: &&mut B) -> bool {
        **self >= **other
    }
}
impl<A: Ord> Ord for &mut A {
    fn cmp(&self, other: &Self) -> Ordering {
        A::cmp(&**self, &**other)
    }
}
