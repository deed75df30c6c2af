//! The iterators over parts of a slice.

use crate::intrinsics::seq_slice_mut;

impl<T> [T] {
    pub fn windows(&self, size: usize) -> Windows<T> {
        assert!(size != 0, "window size must be non-zero");
        Windows { rest: self, size }
    }
    pub fn chunks(&self, size: usize) -> Chunks<T> {
        assert!(size != 0, "chunk size must be non-zero");
        Chunks { rest: self, size }
    }
    pub fn rchunks(&self, size: usize) -> RChunks<T> {
        RChunks(self.chunks(size))
    }
    pub fn chunks_exact(&self, size: usize) -> ChunksExact<T> {
        assert!(size != 0, "chunk size must be non-zero");
        let end = self.len() - self.len() % size;
        ChunksExact { whole: Chunks { rest: self.before(end), size }, remainder: self.after(end) }
    }
    pub fn chunks_mut(&mut self, size: usize) -> ChunksMut<T> {
        assert!(size != 0, "chunk size must be non-zero");
        ChunksMut { slice: self, front: 0, back: self.len(), size }
    }
    pub fn chunks_exact_mut(&mut self, size: usize) -> ChunksExactMut<T> {
        assert!(size != 0, "chunk size must be non-zero");
        ChunksMut { slice: self, front: 0, back: self.len() - self.len() % size, size }
    }
    pub fn chunk_by<F: FnMut(&T, &T) -> bool>(&self, together: F) -> ChunkBy<T, F> {
        ChunkBy { rest: self, together }
    }
    pub fn split<F: FnMut(&T) -> bool>(&self, is_separator: F) -> Split<T, F> {
        Split { rest: self, is_separator, done: false }
    }
    pub fn rsplit<F: FnMut(&T) -> bool>(&self, is_separator: F) -> crate::iter::Rev<Split<T, F>> {
        self.split(is_separator).rev()
    }
}

#[derive(Clone)]
pub struct Windows<T> {
    rest: &[T],
    size: usize,
}

impl<T> Iterator for Windows<T> {
    type Item = &[T];
    fn next(&mut self) -> Option<&[T]> {
        let rest = self.rest;
        if rest.len() < self.size {
            return None;
        }
        self.rest = rest.after(1);
        Some(rest.before(self.size))
    }
}
impl<T> DoubleEndedIterator for Windows<T> {
    fn next_back(&mut self) -> Option<&[T]> {
        let rest = self.rest;
        if rest.len() < self.size {
            return None;
        }
        self.rest = rest.before(rest.len() - 1);
        Some(rest.after(rest.len() - self.size))
    }
}
impl<T> ExactSizeIterator for Windows<T> {
    fn len(&self) -> usize {
        self.rest.len().saturating_sub(self.size - 1)
    }
}

#[derive(Clone)]
pub struct Chunks<T> {
    rest: &[T],
    size: usize,
}

impl<T> Chunks<T> {
    fn cut_front(&mut self, count: usize) -> Option<&[T]> {
        let rest = self.rest;
        self.rest = rest.after(count);
        if count == 0 { None } else { Some(rest.before(count)) }
    }
    fn cut_back(&mut self, count: usize) -> Option<&[T]> {
        let rest = self.rest;
        self.rest = rest.before(rest.len() - count);
        if count == 0 { None } else { Some(rest.after(rest.len() - count)) }
    }
}

/// The length of the chunk that is left when full ones are cut from `len` items.
fn odd_chunk(len: usize, size: usize) -> usize {
    if len == 0 { 0 } else { (len - 1) % size + 1 }
}

impl<T> Iterator for Chunks<T> {
    type Item = &[T];
    fn next(&mut self) -> Option<&[T]> {
        self.cut_front(self.size.min(self.rest.len()))
    }
}
impl<T> DoubleEndedIterator for Chunks<T> {
    fn next_back(&mut self) -> Option<&[T]> {
        self.cut_back(odd_chunk(self.rest.len(), self.size))
    }
}
impl<T> ExactSizeIterator for Chunks<T> {
    fn len(&self) -> usize {
        self.rest.len().div_ceil(self.size)
    }
}

#[derive(Clone)]
pub struct RChunks<T>(Chunks<T>);

impl<T> Iterator for RChunks<T> {
    type Item = &[T];
    fn next(&mut self) -> Option<&[T]> {
        self.0.cut_back(self.0.size.min(self.0.rest.len()))
    }
}
impl<T> DoubleEndedIterator for RChunks<T> {
    fn next_back(&mut self) -> Option<&[T]> {
        self.0.cut_front(odd_chunk(self.0.rest.len(), self.0.size))
    }
}
impl<T> ExactSizeIterator for RChunks<T> {
    fn len(&self) -> usize {
        self.0.len()
    }
}

#[derive(Clone)]
pub struct ChunksExact<T> {
    whole: Chunks<T>,
    remainder: &[T],
}

impl<T> ChunksExact<T> {
    pub fn remainder(&self) -> &[T] {
        self.remainder
    }
}
impl<T> Iterator for ChunksExact<T> {
    type Item = &[T];
    fn next(&mut self) -> Option<&[T]> {
        self.whole.next()
    }
}
impl<T> DoubleEndedIterator for ChunksExact<T> {
    fn next_back(&mut self) -> Option<&[T]> {
        self.whole.next_back()
    }
}
impl<T> ExactSizeIterator for ChunksExact<T> {
    fn len(&self) -> usize {
        self.whole.len()
    }
}

pub struct ChunksMut<T> {
    slice: &mut [T],
    front: usize,
    back: usize,
    size: usize,
}
pub type ChunksExactMut<T> = ChunksMut<T>;

impl<T> ChunksMut<T> {
    pub fn into_remainder(self) -> &mut [T] {
        let len = self.slice.len();
        seq_slice_mut(self.slice, len - len % self.size, len)
    }
}

impl<T> Iterator for ChunksMut<T> {
    type Item = &mut [T];
    fn next(&mut self) -> Option<&mut [T]> {
        let start = self.front;
        if start >= self.back {
            return None;
        }
        self.front += self.size.min(self.back - start);
        Some(seq_slice_mut(self.slice, start, self.front))
    }
}
impl<T> DoubleEndedIterator for ChunksMut<T> {
    fn next_back(&mut self) -> Option<&mut [T]> {
        let end = self.back;
        if self.front >= end {
            return None;
        }
        self.back -= odd_chunk(end - self.front, self.size);
        Some(seq_slice_mut(self.slice, self.back, end))
    }
}
impl<T> ExactSizeIterator for ChunksMut<T> {
    fn len(&self) -> usize {
        (self.back - self.front).div_ceil(self.size)
    }
}

pub struct ChunkBy<T, F> {
    rest: &[T],
    together: F,
}

impl<T, F: FnMut(&T, &T) -> bool> Iterator for ChunkBy<T, F> {
    type Item = &[T];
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
}

#[derive(Clone)]
pub struct Split<T, F> {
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
