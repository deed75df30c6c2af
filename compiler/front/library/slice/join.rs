//! Joining a slice of strings or of sequences.

use crate::intrinsics::seq_empty;

/// An item of a slice that can be joined.
pub(crate) trait Part {
    type Item: Clone;
    type Joined;
    fn items(&self) -> &[Self::Item];
    fn joined(items: Vec<Self::Item>) -> Self::Joined;
}

impl Part for str {
    type Item = u8;
    type Joined = String;
    fn items(&self) -> &[u8] {
        &self.bytes
    }
    fn joined(bytes: Vec<u8>) -> String {
        String::of(&bytes.items)
    }
}
impl Part for String {
    type Item = u8;
    type Joined = String;
    fn items(&self) -> &[u8] {
        &self.text.bytes
    }
    fn joined(bytes: Vec<u8>) -> String {
        String::of(&bytes.items)
    }
}
impl<T: Clone> Part for [T] {
    type Item = T;
    type Joined = Vec<T>;
    fn items(&self) -> &[T] {
        self
    }
    fn joined(items: Vec<T>) -> Vec<T> {
        items
    }
}
impl<T: Clone> Part for Vec<T> {
    type Item = T;
    type Joined = Vec<T>;
    fn items(&self) -> &[T] {
        &self.items
    }
    fn joined(items: Vec<T>) -> Vec<T> {
        items
    }
}
impl<T: Clone, const N: usize> Part for [T; N] {
    type Item = T;
    type Joined = Vec<T>;
    fn items(&self) -> &[T] {
        self.as_slice()
    }
    fn joined(items: Vec<T>) -> Vec<T> {
        items
    }
}
impl<P: Part> Part for &P {
    type Item = P::Item;
    type Joined = P::Joined;
    fn items(&self) -> &[P::Item] {
        P::items(*self)
    }
    fn joined(items: Vec<P::Item>) -> P::Joined {
        P::joined(items)
    }
}

pub(crate) trait Separator<T> {
    fn separator(self) -> &[T];
}

impl Separator<u8> for &str {
    fn separator(self) -> &[u8] {
        &self.bytes
    }
}
impl Separator<u8> for &String {
    fn separator(self) -> &[u8] {
        &self.text.bytes
    }
}
impl<T> Separator<T> for &[T] {
    fn separator(self) -> &[T] {
        self
    }
}
impl<T> Separator<T> for &T {
    fn separator(self) -> &[T] {
        crate::slice::from_ref(self)
    }
}

impl<P: Part> [P] {
    pub fn concat(&self) -> P::Joined {
        self.joined_by(&seq_empty())
    }
    pub fn join<S: Separator<P::Item>>(&self, separator: S) -> P::Joined {
        self.joined_by(S::separator(separator))
    }

    fn joined_by(&self, separator: &[P::Item]) -> P::Joined {
        let mut items = Vec::new();
        for index in 0..self.len() {
            if index > 0 {
                items.extend_from_slice(separator);
            }
            items.extend_from_slice(P::items(&self[index]));
        }
        P::joined(items)
    }
}
