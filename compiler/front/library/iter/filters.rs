//! The adapters that ask a closure which items to yield.

use crate::iter::flags::{RESUMES, RUNS_CODE, calling, untrusted};

#[derive(Clone)]
pub struct Filter<I, P> {
    pub(crate) iter: I,
    pub(crate) test: P,
}

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for Filter<I, P> {
    type Item = I::Item;
    const FLAGS: u16 = untrusted(calling(I::FLAGS));
    fn next(&mut self) -> Option<I::Item> {
        while let Some(item) = self.iter.next() {
            if (self.test)(&item) {
                return Some(item);
            }
        }
        None
    }

    /// One plain loop, which the checker unrolls far more cheaply than a loop around `next`.
    fn fold<B, F: FnMut(B, I::Item) -> B>(mut self, total: B, mut f: F) -> B {
        let mut test = self.test;
        self.iter.fold(
            total,
            |total, item| if test(&item) { f(total, item) } else { total },
        )
    }
}
impl<I: DoubleEndedIterator, P: FnMut(&I::Item) -> bool> DoubleEndedIterator for Filter<I, P> {
    fn next_back(&mut self) -> Option<I::Item> {
        while let Some(item) = self.iter.next_back() {
            if (self.test)(&item) {
                return Some(item);
            }
        }
        None
    }
}

#[derive(Clone)]
pub struct FilterMap<I, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for FilterMap<I, F> {
    type Item = B;
    const FLAGS: u16 = untrusted(calling(I::FLAGS));
    fn next(&mut self) -> Option<B> {
        while let Some(item) = self.iter.next() {
            if let Some(found) = (self.f)(item) {
                return Some(found);
            }
        }
        None
    }

    fn fold<T, G: FnMut(T, B) -> T>(self, total: T, mut add: G) -> T {
        let mut f = self.f;
        self.iter.fold(total, |total, item| match f(item) {
            Some(found) => add(total, found),
            None => total,
        })
    }
}
impl<B, I: DoubleEndedIterator, F: FnMut(I::Item) -> Option<B>> DoubleEndedIterator
    for FilterMap<I, F>
{
    fn next_back(&mut self) -> Option<B> {
        while let Some(item) = self.iter.next_back() {
            if let Some(found) = (self.f)(item) {
                return Some(found);
            }
        }
        None
    }
}

#[derive(Clone)]
pub struct MapWhile<I, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for MapWhile<I, F> {
    type Item = B;
    const FLAGS: u16 = RESUMES | RUNS_CODE;
    fn next(&mut self) -> Option<B> {
        (self.f)(self.iter.next()?)
    }
}

#[derive(Clone)]
pub struct TakeWhile<I, P> {
    pub(crate) iter: I,
    pub(crate) test: P,
    pub(crate) done: bool,
}

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for TakeWhile<I, P> {
    type Item = I::Item;
    const FLAGS: u16 = untrusted(calling(I::FLAGS));
    fn next(&mut self) -> Option<I::Item> {
        if self.done {
            return None;
        }
        let item = self.iter.next()?;
        self.done = !(self.test)(&item);
        if self.done { None } else { Some(item) }
    }
}

#[derive(Clone)]
pub struct SkipWhile<I, P> {
    pub(crate) iter: I,
    pub(crate) test: P,
    pub(crate) done: bool,
}

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for SkipWhile<I, P> {
    type Item = I::Item;
    const FLAGS: u16 = untrusted(calling(I::FLAGS));
    fn next(&mut self) -> Option<I::Item> {
        while let Some(item) = self.iter.next() {
            if self.done || !(self.test)(&item) {
                self.done = true;
                return Some(item);
            }
        }
        None
    }
}
