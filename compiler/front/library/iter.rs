//! Iterators.

mod adapters;
mod collect;
mod custom;
mod defaults;
mod double_ended;
mod filters;
pub(crate) mod flags;
mod iterator;
mod joins;
mod ranges;
mod sources;
mod steps;

pub use crate::iter::adapters::{
    Cloned, Copied, Enumerate, Fuse, Inspect, Map, Peekable, Rev, Scan,
};
pub use crate::iter::collect::{Extend, FromIterator, Product, Sum};
pub(crate) use crate::iter::custom::asks_size_hint;
pub use crate::iter::double_ended::DoubleEndedIterator;
pub use crate::iter::filters::{Filter, FilterMap, MapWhile, SkipWhile, TakeWhile};
pub(crate) use crate::iter::flags::Facts;
pub use crate::iter::iterator::Iterator;
pub use crate::iter::joins::{Chain, Cycle, FlatMap, Flatten, Zip, chain, zip};
pub use crate::iter::sources::{
    Empty, FromFn, Once, OnceWith, Repeat, RepeatN, RepeatWith, Successors, empty, from_fn, once,
    once_with, repeat, repeat_n, repeat_with, successors,
};
pub use crate::iter::steps::{Skip, StepBy, Take};

use crate::iter::flags::{LEAVES_TRACE, OWNS_VECTOR};

pub trait IntoIterator {
    type Item;
    type IntoIter: Iterator<Item = Self::Item>;
    /// The number of items, if the type tells it.
    const FIXED_LENGTH: Option<usize> = None;
    fn into_iter(self) -> Self::IntoIter;
}

impl<I: Iterator> IntoIterator for I {
    type Item = I::Item;
    type IntoIter = I;
    fn into_iter(self) -> I {
        self
    }
}

pub trait ExactSizeIterator: Iterator {
    fn len(&self) -> usize {
        let (lower, upper) = Self::size_hint(self);
        assert!(upper == Some(lower), "assertion `left == right` failed");
        lower
    }
}

pub trait FusedIterator: Iterator {}

impl<I: Iterator> Iterator for &mut I {
    type Item = I::Item;
    const FLAGS: u16 = I::FLAGS & !OWNS_VECTOR | LEAVES_TRACE;
    fn known_length(&self) -> usize {
        I::known_length(&**self)
    }
    fn next(&mut self) -> Option<I::Item> {
        I::next(*self)
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        I::nth(*self, n)
    }
}
impl<I: DoubleEndedIterator> DoubleEndedIterator for &mut I {
    fn next_back(&mut self) -> Option<I::Item> {
        I::next_back(*self)
    }
    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        I::nth_back(*self, n)
    }
}
impl<I: ExactSizeIterator> ExactSizeIterator for &mut I {
    fn len(&self) -> usize {
        I::len(&**self)
    }
}
