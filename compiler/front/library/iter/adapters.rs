//! The adapters that yield one item for each item of their source.

#[derive(Clone)]
pub struct Map<I, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
}

impl<B, I: Iterator, F: FnMut(I::Item) -> B> Iterator for Map<I, F> {
    type Item = B;
    const RUNS_CLOSURE: bool = true;
    fn known_length(&self) -> Option<usize> {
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
    const RUNS_CLOSURE: bool = I::RUNS_CLOSURE;
    fn known_length(&self) -> Option<usize> {
        self.iter.known_length()
    }
    fn next(&mut self) -> Option<T> {
        Some(*self.iter.next()?)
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
    const RUNS_CLOSURE: bool = I::RUNS_CLOSURE;
    fn known_length(&self) -> Option<usize> {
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

impl<I: Iterator> Iterator for Enumerate<I> {
    type Item = (usize, I::Item);
    const RUNS_CLOSURE: bool = I::RUNS_CLOSURE;
    fn known_length(&self) -> Option<usize> {
        self.iter.known_length()
    }
    fn next(&mut self) -> Option<(usize, I::Item)> {
        let item = self.iter.next()?;
        let index = self.count;
        self.count = index + 1;
        Some((index, item))
    }
}
impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Enumerate<I> {
    fn next_back(&mut self) -> Option<(usize, I::Item)> {
        let item = self.iter.next_back()?;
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
    fn known_length(&self) -> Option<usize> {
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
    const RUNS_CLOSURE: bool = I::RUNS_CLOSURE;
    fn next(&mut self) -> Option<I::Item> {
        let item = if self.done { None } else { self.iter.next() };
        self.done = item.is_none();
        item
    }
}
impl<I: DoubleEndedIterator> DoubleEndedIterator for Fuse<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let item = if self.done {
            None
        } else {
            self.iter.next_back()
        };
        self.done = item.is_none();
        item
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
    fn next(&mut self) -> Option<I::Item> {
        match self.peeked.take() {
            Some(item) => item,
            None => self.iter.next(),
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
