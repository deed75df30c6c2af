//! The adapters that draw on several iterators.

use crate::intrinsics::open_choice;
use crate::iter::{Fuse, Map};

#[derive(Clone)]
pub struct Zip<A, B> {
    pub(crate) a: A,
    pub(crate) b: B,
}

pub fn zip<A: IntoIterator, B: IntoIterator>(a: A, b: B) -> Zip<A::IntoIter, B::IntoIter> {
    Zip {
        a: a.into_iter(),
        b: b.into_iter(),
    }
}

impl<A: Iterator, B: Iterator> Iterator for Zip<A, B> {
    type Item = (A::Item, B::Item);
    const RUNS_CLOSURE: bool = A::RUNS_CLOSURE || B::RUNS_CLOSURE;
    fn known_length(&self) -> Option<usize> {
        Some(self.a.known_length()?.min(self.b.known_length()?))
    }
    fn next(&mut self) -> Option<(A::Item, B::Item)> {
        if A::RUNS_CLOSURE
            && open_choice("whether `zip` pulls from its first iterator once the second has ended")
        {
            let second = self.b.next()?;
            return Some((self.a.next()?, second));
        }
        let first = self.a.next()?;
        Some((first, self.b.next()?))
    }
}
impl<A: DoubleEndedIterator + ExactSizeIterator, B: DoubleEndedIterator + ExactSizeIterator>
    DoubleEndedIterator for Zip<A, B>
{
    fn next_back(&mut self) -> Option<(A::Item, B::Item)> {
        while self.a.len() > self.b.len() {
            self.a.next_back();
        }
        while self.b.len() > self.a.len() {
            self.b.next_back();
        }
        self.a.next_back().zip(self.b.next_back())
    }
}
impl<A: ExactSizeIterator, B: ExactSizeIterator> ExactSizeIterator for Zip<A, B> {
    fn len(&self) -> usize {
        self.a.len().min(self.b.len())
    }
}

#[derive(Clone)]
pub struct Chain<A, B> {
    pub(crate) a: A,
    pub(crate) b: B,
    pub(crate) a_done: bool,
    pub(crate) b_done: bool,
}

pub fn chain<A: IntoIterator, B: IntoIterator<Item = A::Item>>(
    a: A,
    b: B,
) -> Chain<A::IntoIter, B::IntoIter> {
    a.into_iter().chain(b)
}
impl<A: Iterator, B: Iterator<Item = A::Item>> Iterator for Chain<A, B> {
    type Item = A::Item;
    fn next(&mut self) -> Option<A::Item> {
        if !self.a_done {
            if let Some(item) = self.a.next() {
                return Some(item);
            }
            self.a_done = true;
        }
        if self.b_done { None } else { self.b.next() }
    }
}
impl<A: DoubleEndedIterator, B: DoubleEndedIterator<Item = A::Item>> DoubleEndedIterator
    for Chain<A, B>
{
    fn next_back(&mut self) -> Option<A::Item> {
        if !self.b_done {
            if let Some(item) = self.b.next_back() {
                return Some(item);
            }
            self.b_done = true;
        }
        if self.a_done {
            None
        } else {
            self.a.next_back()
        }
    }
}

#[derive(Clone)]
pub struct Cycle<I> {
    pub(crate) original: I,
    pub(crate) iter: I,
}

impl<I: Iterator + Clone> Iterator for Cycle<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        if let Some(item) = self.iter.next() {
            return Some(item);
        }
        self.iter = self.original.clone();
        self.iter.next()
    }
}

pub struct Flatten<I: Iterator>
where
    I::Item: IntoIterator,
{
    pub(crate) iter: Fuse<I>,
    pub(crate) front: Option<<I::Item as IntoIterator>::IntoIter>,
    pub(crate) back: Option<<I::Item as IntoIterator>::IntoIter>,
}

impl<U: IntoIterator, I: Iterator<Item = U>> Iterator for Flatten<I> {
    type Item = U::Item;
    fn next(&mut self) -> Option<U::Item> {
        loop {
            if let Some(item) = pull(&mut self.front, |inner| inner.next()) {
                return Some(item);
            }
            match self.iter.next() {
                Some(inner) => self.front = Some(inner.into_iter()),
                None => return pull(&mut self.back, |inner| inner.next()),
            }
        }
    }

    fn fold<B, F: FnMut(B, U::Item) -> B>(self, mut total: B, mut f: F) -> B {
        if let Some(inner) = self.front {
            total = inner.fold(total, &mut f);
        }
        total = self
            .iter
            .fold(total, |total, inner| inner.into_iter().fold(total, &mut f));
        if let Some(inner) = self.back {
            total = inner.fold(total, &mut f);
        }
        total
    }
}
impl<U: IntoIterator, I: DoubleEndedIterator<Item = U>> DoubleEndedIterator for Flatten<I>
where
    U::IntoIter: DoubleEndedIterator,
{
    fn next_back(&mut self) -> Option<U::Item> {
        loop {
            if let Some(item) = pull(&mut self.back, |inner| inner.next_back()) {
                return Some(item);
            }
            match self.iter.next_back() {
                Some(inner) => self.back = Some(inner.into_iter()),
                None => return pull(&mut self.front, |inner| inner.next_back()),
            }
        }
    }
}

/// Takes an item from the iterator in `slot`, and empties the slot if there is none.
fn pull<I, T, F: FnOnce(&mut I) -> Option<T>>(slot: &mut Option<I>, next: F) -> Option<T> {
    let item = next(Option::as_mut(slot)?);
    if item.is_none() {
        *slot = None;
    }
    item
}

pub struct FlatMap<I: Iterator, U: IntoIterator, F: FnMut(I::Item) -> U> {
    pub(crate) iter: Flatten<Map<I, F>>,
}

impl<I: Iterator, U: IntoIterator, F: FnMut(I::Item) -> U> Iterator for FlatMap<I, U, F> {
    type Item = U::Item;
    fn next(&mut self) -> Option<U::Item> {
        self.iter.next()
    }
    fn fold<B, G: FnMut(B, U::Item) -> B>(self, total: B, f: G) -> B {
        self.iter.fold(total, f)
    }
}
impl<I: DoubleEndedIterator, U: IntoIterator, F: FnMut(I::Item) -> U> DoubleEndedIterator
    for FlatMap<I, U, F>
where
    U::IntoIter: DoubleEndedIterator,
{
    fn next_back(&mut self) -> Option<U::Item> {
        self.iter.next_back()
    }
}
impl<U: IntoIterator, I: Iterator<Item = U> + Clone> Clone for Flatten<I>
where
    U::IntoIter: Clone,
{
    fn clone(&self) -> Self {
        Flatten {
            iter: self.iter.clone(),
            front: self.front.clone(),
            back: self.back.clone(),
        }
    }
}
impl<I: Iterator + Clone, U: IntoIterator, F: FnMut(I::Item) -> U + Clone> Clone
    for FlatMap<I, U, F>
where
    U::IntoIter: Clone,
{
    fn clone(&self) -> Self {
        FlatMap {
            iter: self.iter.clone(),
        }
    }
}
