//! The iterators over parts of a slice that a closure tells apart.

use crate::iter::flags::{JUMPS_TO_LAST, RUNS_CODE};

impl<T> [T] {
    pub fn chunk_by<F: FnMut(&T, &T) -> bool>(&self, together: F) -> ChunkBy<T, F> {
        ChunkBy {
            rest: self,
            together,
        }
    }
    pub fn split<F: FnMut(&T) -> bool>(&self, is_separator: F) -> Split<T, F> {
        Split {
            rest: self,
            is_separator,
            done: false,
        }
    }
    pub fn rsplit<F: FnMut(&T) -> bool>(&self, is_separator: F) -> RSplit<T, F> {
        self.split(is_separator).rev()
    }
    pub fn splitn<F: FnMut(&T) -> bool>(&self, count: usize, is_separator: F) -> SplitN<T, F> {
        SplitN {
            split: self.split(is_separator),
            count,
            from_back: false,
        }
    }
    pub fn rsplitn<F: FnMut(&T) -> bool>(&self, count: usize, is_separator: F) -> SplitN<T, F> {
        SplitN {
            split: self.split(is_separator),
            count,
            from_back: true,
        }
    }
    pub fn split_inclusive<F: FnMut(&T) -> bool>(&self, is_separator: F) -> SplitInclusive<T, F> {
        SplitInclusive {
            rest: self,
            is_separator,
        }
    }
}

pub type RSplit<'a, T, F> = crate::iter::Rev<Split<'a, T, F>>;
pub type RSplitN<'a, T, F> = SplitN<'a, T, F>;

pub struct ChunkBy<'a, T, F> {
    rest: &[T],
    together: F,
}

impl<T, F: FnMut(&T, &T) -> bool> Iterator for ChunkBy<T, F> {
    type Item = &[T];
    const FLAGS: u16 = RUNS_CODE | JUMPS_TO_LAST;
    fn next(&mut self) -> Option<&[T]> {
        let rest = self.rest;
        if rest.is_empty() {
            return None;
        }
        let mut end = 1;
        while end < rest.len() && (self.together)(&rest[end - 1], &rest[end]) {
            end += 1;
        }
        self.rest = rest.after(end);
        Some(rest.before(end))
    }
    fn last(mut self) -> Option<&[T]> {
        self.next_back()
    }
}
impl<T, F: FnMut(&T, &T) -> bool> DoubleEndedIterator for ChunkBy<T, F> {
    fn next_back(&mut self) -> Option<&[T]> {
        let rest = self.rest;
        let mut start = rest.len().checked_sub(1)?;
        while start > 0 && (self.together)(&rest[start - 1], &rest[start]) {
            start -= 1;
        }
        self.rest = rest.before(start);
        Some(rest.after(start))
    }
}

#[derive(Clone)]
pub struct Split<'a, T, F> {
    rest: &[T],
    is_separator: F,
    done: bool,
}

impl<T, F: FnMut(&T) -> bool> Iterator for Split<T, F> {
    type Item = &[T];
    fn next(&mut self) -> Option<&[T]> {
        if self.done {
            return None;
        }
        let rest = self.rest;
        for index in 0..rest.len() {
            if (self.is_separator)(&rest[index]) {
                self.rest = rest.after(index + 1);
                return Some(rest.before(index));
            }
        }
        self.done = true;
        Some(rest)
    }
}
impl<T, F: FnMut(&T) -> bool> DoubleEndedIterator for Split<T, F> {
    fn next_back(&mut self) -> Option<&[T]> {
        if self.done {
            return None;
        }
        let rest = self.rest;
        for index in (0..rest.len()).rev() {
            if (self.is_separator)(&rest[index]) {
                self.rest = rest.before(index);
                return Some(rest.after(index + 1));
            }
        }
        self.done = true;
        Some(rest)
    }
}
pub struct SplitN<'a, T, F> {
    split: Split<T, F>,
    count: usize,
    from_back: bool,
}
impl<T, F: FnMut(&T) -> bool> Iterator for SplitN<T, F> {
    type Item = &[T];
    fn next(&mut self) -> Option<&[T]> {
        if self.count == 0 || self.split.done {
            return None;
        }
        self.count -= 1;
        if self.count == 0 {
            Some(self.split.rest)
        } else if self.from_back {
            self.split.next_back()
        } else {
            self.split.next()
        }
    }
}
#[derive(Clone)]
pub struct SplitInclusive<'a, T, F> {
    rest: &[T],
    is_separator: F,
}
impl<T, F: FnMut(&T) -> bool> Iterator for SplitInclusive<T, F> {
    type Item = &[T];
    fn next(&mut self) -> Option<&[T]> {
        let rest = self.rest;
        if rest.is_empty() {
            return None;
        }
        let end = rest
            .iter()
            .position(&mut self.is_separator)
            .map_or(rest.len(), |last| last + 1);
        self.rest = rest.after(end);
        Some(rest.before(end))
    }
}
