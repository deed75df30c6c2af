//! The adapters that yield one item for each item of their source.

use crate::intrinsics::{has_custom_clone, has_custom_fused, open_choice};
use crate::iter::Facts;
use crate::iter::flags::{RESUMES, RUNS_CODE, calling, untrusted};

#[derive(Clone)]
pub struct Map<I, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> B> Iterator for Map<I, F> {
    type Item = B;
    const FLAGS: u16 = calling(I::FLAGS);
    fn known_length(&self) -> usize {
        self.iter.known_length()
    }
    fn next(&mut self) -> Option<B> {
        Some((self.f)(self.iter.next()?))
    }
    fn fold<T, G: FnMut(T, B) -> T>(self, total: T, mut add: G) -> T {
        let mut f = self.f;
        self.iter.fold(total, |total, item| add(total, f(item)))
    }
}
impl<B, I: DoubleEndedIterator, F: FnMut(I::Item) -> B> DoubleEndedIterator for Map<I, F> {
    fn next_back(&mut self) -> Option<B> {
        Some((self.f)(self.iter.next_back()?))
    }
}
impl<B, I: ExactSizeIterator, F: FnMut(I::Item) -> B> ExactSizeIterator for Map<I, F> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

#[derive(Clone)]
pub struct Inspect<I, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
}

impl<I: Iterator, F: FnMut(&I::Item)> Iterator for Inspect<I, F> {
    type Item = I::Item;
    const FLAGS: u16 = untrusted(calling(I::FLAGS));
    fn next(&mut self) -> Option<I::Item> {
        let item = self.iter.next()?;
        (self.f)(&item);
        Some(item)
    }
}
impl<I: DoubleEndedIterator, F: FnMut(&I::Item)> DoubleEndedIterator for Inspect<I, F> {
    fn next_back(&mut self) -> Option<I::Item> {
        let item = self.iter.next_back()?;
        (self.f)(&item);
        Some(item)
    }
}
impl<I: ExactSizeIterator, F: FnMut(&I::Item)> ExactSizeIterator for Inspect<I, F> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

#[derive(Clone)]
pub struct Scan<I, S, F> {
    pub(crate) iter: I,
    pub(crate) state: S,
    pub(crate) f: F,
}

impl<B, I: Iterator, S, F: FnMut(&mut S, I::Item) -> Option<B>> Iterator for Scan<I, S, F> {
    type Item = B;
    const FLAGS: u16 = RESUMES | RUNS_CODE;
    fn next(&mut self) -> Option<B> {
        let item = self.iter.next()?;
        (self.f)(&mut self.state, item)
    }
}

#[derive(Clone)]
pub struct Copied<I> {
    pub(crate) iter: I,
}

impl<T: Copy, I: Iterator<Item = &T>> Iterator for Copied<I> {
    type Item = T;
    const FLAGS: u16 = I::FLAGS;
    fn known_length(&self) -> usize {
        self.iter.known_length()
    }
    fn next(&mut self) -> Option<T> {
        Some(*self.iter.next()?)
    }
    fn nth(&mut self, n: usize) -> Option<T> {
        Some(*self.iter.nth(n)?)
    }
    fn fold<B, F: FnMut(B, T) -> B>(self, total: B, mut f: F) -> B {
        self.iter.fold(total, |total, item| f(total, *item))
    }
}
impl<T: Copy, I: DoubleEndedIterator<Item = &T>> DoubleEndedIterator for Copied<I> {
    fn next_back(&mut self) -> Option<T> {
        Some(*self.iter.next_back()?)
    }
}
impl<T: Copy, I: ExactSizeIterator<Item = &T>> ExactSizeIterator for Copied<I> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

#[derive(Clone)]
pub struct Cloned<I> {
    pub(crate) iter: I,
}

impl<T: Clone, I: Iterator<Item = &T>> Iterator for Cloned<I> {
    type Item = T;
    const FLAGS: u16 = if has_custom_clone::<T>() {
        I::FLAGS | RUNS_CODE
    } else {
        I::FLAGS
    };
    fn known_length(&self) -> usize {
        self.iter.known_length()
    }
    fn next(&mut self) -> Option<T> {
        Some(T::clone(self.iter.next()?))
    }
}
impl<T: Clone, I: DoubleEndedIterator<Item = &T>> DoubleEndedIterator for Cloned<I> {
    fn next_back(&mut self) -> Option<T> {
        Some(T::clone(self.iter.next_back()?))
    }
}
impl<T: Clone, I: ExactSizeIterator<Item = &T>> ExactSizeIterator for Cloned<I> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

#[derive(Clone)]
pub struct Enumerate<I> {
    pub(crate) iter: I,
    pub(crate) count: usize,
}

impl<I> Enumerate<I> {
    fn count_some_of(&mut self, mut skipped: usize) {
        while skipped > 0
            && open_choice("whether `enumerate` counts the items before a `None` that `nth` meets")
        {
            self.count += 1;
            skipped -= 1;
        }
    }
}

impl<I: Iterator> Iterator for Enumerate<I> {
    type Item = (usize, I::Item);
    const FLAGS: u16 = I::FLAGS;
    fn known_length(&self) -> usize {
        self.iter.known_length()
    }
    fn next(&mut self) -> Option<(usize, I::Item)> {
        let item = self.iter.next()?;
        let index = self.count;
        self.count = index + 1;
        Some((index, item))
    }
    fn nth(&mut self, n: usize) -> Option<(usize, I::Item)> {
        let Some(item) = self.iter.nth(n) else {
            if I::RESUMES {
                self.count_some_of(n);
            }
            return None;
        };
        let index = self.count + n;
        self.count = index + 1;
        Some((index, item))
    }
}
impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Enumerate<I> {
    fn next_back(&mut self) -> Option<(usize, I::Item)> {
        let item = self.iter.next_back()?;
        Some((self.count + self.iter.len(), item))
    }
    fn nth_back(&mut self, n: usize) -> Option<(usize, I::Item)> {
        let item = self.iter.nth_back(n)?;
        Some((self.count + self.iter.len(), item))
    }
}
impl<I: ExactSizeIterator> ExactSizeIterator for Enumerate<I> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

#[derive(Clone)]
pub struct Rev<I> {
    pub(crate) iter: I,
}

impl<I: DoubleEndedIterator> Iterator for Rev<I> {
    type Item = I::Item;
    const FLAGS: u16 = I::FLAGS;
    fn known_length(&self) -> usize {
        self.iter.known_length()
    }
    fn next(&mut self) -> Option<I::Item> {
        self.iter.next_back()
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        self.iter.nth_back(n)
    }
}
impl<I: DoubleEndedIterator> DoubleEndedIterator for Rev<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.iter.next()
    }
    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        self.iter.nth(n)
    }
}
impl<I: DoubleEndedIterator + ExactSizeIterator> ExactSizeIterator for Rev<I> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

#[derive(Clone)]
pub struct Fuse<I> {
    pub(crate) iter: I,
    pub(crate) done: bool,
}

impl<I: Iterator> Iterator for Fuse<I> {
    type Item = I::Item;
    const FLAGS: u16 = I::FLAGS & !RESUMES;
    fn known_length(&self) -> usize {
        if self.done {
            0
        } else {
            self.iter.known_length()
        }
    }
    fn next(&mut self) -> Option<I::Item> {
        let item = if self.is_spent() {
            None
        } else {
            self.iter.next()
        };
        self.done = item.is_none();
        item
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        let item = if self.is_spent() {
            None
        } else {
            self.iter.nth(n)
        };
        self.done = item.is_none();
        item
    }
}
impl<I: DoubleEndedIterator> DoubleEndedIterator for Fuse<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.pull_back(|iter| iter.next_back())
    }
    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        self.pull_back(|iter| iter.nth_back(n))
    }
}
impl<I: Iterator> Fuse<I> {
    /// An iterator that has ended at one end may still have items to throw away at the other.
    fn pull_back<F: FnOnce(&mut I) -> Option<I::Item>>(&mut self, pull: F) -> Option<I::Item> {
        let is_spent = self.is_spent();
        let item = if is_spent { None } else { pull(&mut self.iter) };
        self.done = item.is_none();
        if I::DISCARDS
            && self.done
            && open_choice("whether `fuse` pulls from an iterator that has ended")
        {
            self.done = false;
            if is_spent {
                return pull(&mut self.iter);
            }
        }
        item
    }
    fn is_spent(&self) -> bool {
        if has_custom_fused::<I>() || I::REPULLS {
            self.done && !open_choice("whether `fuse` pulls from an iterator that has ended")
        } else {
            self.done
        }
    }
}
impl<I: ExactSizeIterator> ExactSizeIterator for Fuse<I> {
    fn len(&self) -> usize {
        if self.done { 0 } else { self.iter.len() }
    }
}

pub struct Peekable<I: Iterator> {
    pub(crate) iter: I,
    pub(crate) peeked: Option<Option<I::Item>>,
}

impl<I: Iterator> Peekable<I> {
    pub fn peek(&mut self) -> Option<&I::Item> {
        let item = self.next();
        self.peeked = Some(item);
        Option::as_ref(&item)
    }

    pub fn peek_mut(&mut self) -> Option<&mut I::Item> {
        let item = self.next();
        Option::as_mut(self.peeked.insert(item))
    }

    pub fn next_if<F: FnOnce(&I::Item) -> bool>(&mut self, test: F) -> Option<I::Item> {
        if test(self.peek()?) {
            self.next()
        } else {
            None
        }
    }
    pub fn next_if_map<R, F: FnOnce(I::Item) -> Result<R, I::Item>>(&mut self, f: F) -> Option<R> {
        let kept = match self.next().map(f) {
            Some(Ok(result)) => return Some(result),
            Some(Err(item)) => Some(item),
            None => None,
        };
        self.peeked = Some(kept);
        None
    }
    pub fn next_if_map_mut<R, F: FnOnce(&mut I::Item) -> Option<R>>(&mut self, f: F) -> Option<R> {
        self.next_if_map(|mut item| match f(&mut item) {
            Some(result) => Ok(result),
            None => Err(item),
        })
    }
    pub fn next_if_eq<T>(&mut self, expected: &T) -> Option<I::Item>
    where
        I::Item: PartialEq<T>,
    {
        self.next_if(|item| *item == *expected)
    }
}

impl<I: Iterator + Clone> Clone for Peekable<I>
where
    I::Item: Clone,
{
    fn clone(&self) -> Self {
        Peekable {
            iter: self.iter.clone(),
            peeked: self.peeked.clone(),
        }
    }
}
impl<I: Iterator> Iterator for Peekable<I> {
    type Item = I::Item;
    const FLAGS: u16 = I::FLAGS;
    fn known_length(&self) -> usize {
        match self.peeked {
            Some(None) => 0,
            Some(_) => self.iter.known_length().saturating_add(1),
            None => self.iter.known_length(),
        }
    }
    fn next(&mut self) -> Option<I::Item> {
        match self.peeked.take() {
            Some(item) => item,
            None => self.iter.next(),
        }
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        match self.peeked.take() {
            Some(Some(_)) if n > 0 => self.iter.nth(n - 1),
            Some(item) => item,
            None => self.iter.nth(n),
        }
    }
}
impl<I: DoubleEndedIterator> DoubleEndedIterator for Peekable<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        match &mut self.peeked {
            Some(None) => None,
            Some(first) => self.iter.next_back().or_else(|| first.take()),
            None => self.iter.next_back(),
        }
    }
}
impl<I: ExactSizeIterator> ExactSizeIterator for Peekable<I> {
    fn len(&self) -> usize {
        match self.peeked {
            Some(None) => 0,
            Some(_) => self.iter.len() + 1,
            None => self.iter.len(),
        }
    }
}
