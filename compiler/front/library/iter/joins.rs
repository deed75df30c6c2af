//! The adapters that draw on several iterators.

use crate::intrinsics::{open_choice, unspecified};
use crate::iter::flags::{OWNS_VECTOR, RESUMES, flattening, of_both, untrusted, zipping};
use crate::iter::{Facts, Fuse, Map};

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
    const FLAGS: u16 = zipping(A::FLAGS, B::FLAGS);
    fn known_length(&self) -> usize {
        self.a.known_length().min(self.b.known_length())
    }
    fn next(&mut self) -> Option<(A::Item, B::Item)> {
        if B::IS_TRUSTED
            && A::SHOWS_PULLS
            && self.b.known_length() == 0
            && self.a.shows_next_pull()
            && open_choice("whether `zip` pulls from its first iterator once the second has ended")
        {
            return None;
        }
        if Self::IS_TRUSTED
            && Self::DISCARDS
            && self.known_length() == 0
            && open_choice("whether `zip` computes the items that `skip` and `step_by` leave out")
        {
            return None;
        }
        let first = self.a.next()?;
        Some((first, self.b.next()?))
    }
}
impl<A: DoubleEndedIterator + ExactSizeIterator, B: DoubleEndedIterator + ExactSizeIterator>
    DoubleEndedIterator for Zip<A, B>
{
    fn next_back(&mut self) -> Option<(A::Item, B::Item)> {
        if Self::IS_TRUSTED && (A::RUNS_CODE || B::RUNS_CODE) {
            let has_surplus = A::RUNS_CODE && self.a.len() > self.b.len()
                || B::RUNS_CODE && self.b.len() > self.a.len();
            if has_surplus || Self::DISCARDS {
                unspecified("which of the items that it leaves out a reversed `zip` computes");
            }
        }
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
    const FLAGS: u16 = of_both(A::FLAGS & !RESUMES, B::FLAGS) & !OWNS_VECTOR;
    fn known_length(&self) -> usize {
        let first = if self.a_done {
            0
        } else {
            self.a.known_length()
        };
        let second = if self.b_done {
            0
        } else {
            self.b.known_length()
        };
        first.saturating_add(second)
    }
    fn next(&mut self) -> Option<A::Item> {
        if !self.a_done {
            if let Some(item) = self.a.next() {
                return Some(item);
            }
            self.a_done = true;
        }
        if self.b_done { None } else { self.b.next() }
    }
    fn nth(&mut self, mut n: usize) -> Option<A::Item> {
        if Self::SKIPS_EARLY {
            unspecified("how far `nth` moves the iterators further in");
        }
        while !self.a_done {
            match self.a.nth(0) {
                Some(item) if n == 0 => return Some(item),
                Some(_) => n -= 1,
                None => self.a_done = true,
            }
        }
        if self.b_done { None } else { self.b.nth(n) }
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
    fn nth_back(&mut self, mut n: usize) -> Option<A::Item> {
        while !self.b_done {
            match self.b.nth_back(0) {
                Some(item) if n == 0 => return Some(item),
                Some(_) => n -= 1,
                None => self.b_done = true,
            }
        }
        if self.a_done {
            None
        } else {
            self.a.nth_back(n)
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
    const FLAGS: u16 = untrusted(I::FLAGS);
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
    const FLAGS: u16 = flattening(I::FLAGS, <U::IntoIter>::FLAGS, U::FIXED_LENGTH.is_some());
    fn known_length(&self) -> usize {
        let started = |inner: &Option<U::IntoIter>| match inner {
            Some(inner) => inner.known_length(),
            None => 0,
        };
        let whole = self
            .iter
            .known_length()
            .saturating_mul(U::FIXED_LENGTH.unwrap_or(0));
        whole.saturating_add(started(&self.front) + started(&self.back))
    }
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
    const FLAGS: u16 = <Flatten<Map<I, F>> as Iterator>::FLAGS;
    fn known_length(&self) -> usize {
        self.iter.known_length()
    }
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
