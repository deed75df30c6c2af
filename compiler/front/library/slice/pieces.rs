//! The iterators over parts of a slice that have a given size.

use crate::intrinsics::{seq_slice_mut, seq_to_array};
use crate::iter::Rev;
use crate::iter::flags::TRUSTED;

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
        ChunksExact {
            whole: Chunks {
                rest: self.before(end),
                size,
            },
            remainder: self.after(end),
        }
    }
    pub fn chunks_mut(&mut self, size: usize) -> ChunksMut<T> {
        assert!(size != 0, "chunk size must be non-zero");
        ChunksMut {
            slice: self,
            front: 0,
            back: self.len(),
            size,
        }
    }
    pub fn chunks_exact_mut(&mut self, size: usize) -> ChunksExactMut<T> {
        assert!(size != 0, "chunk size must be non-zero");
        ChunksMut {
            slice: self,
            front: 0,
            back: self.len() - self.len() % size,
            size,
        }
    }
    pub fn rchunks_exact(&self, size: usize) -> RChunksExact<T> {
        assert!(size != 0, "chunk size must be non-zero");
        let start = self.len() % size;
        ChunksExact {
            whole: Chunks {
                rest: self.after(start),
                size,
            },
            remainder: self.before(start),
        }
        .rev()
    }
    pub fn array_windows<const N: usize>(&self) -> ArrayWindows<T, N> {
        ArrayWindows(self.windows(N))
    }
}

#[derive(Clone)]
pub struct Windows<'a, T> {
    rest: &[T],
    size: usize,
}

impl<T> Iterator for Windows<T> {
    type Item = &[T];
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
    fn next(&mut self) -> Option<&[T]> {
        let rest = self.rest;
        if rest.len() < self.size {
            return None;
        }
        self.rest = rest.after(1);
        Some(rest.before(self.size))
    }
    fn nth(&mut self, n: usize) -> Option<&[T]> {
        self.rest = self.rest.after(n.min(self.rest.len()));
        self.next()
    }
    fn last(mut self) -> Option<&[T]> {
        self.next_back()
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
pub struct Chunks<'a, T> {
    rest: &[T],
    size: usize,
}

impl<T> Chunks<T> {
    fn cut_front(&mut self, count: usize) -> Option<&[T]> {
        let rest = self.rest;
        self.rest = rest.after(count);
        if count == 0 {
            None
        } else {
            Some(rest.before(count))
        }
    }
    fn cut_back(&mut self, count: usize) -> Option<&[T]> {
        let rest = self.rest;
        self.rest = rest.before(rest.len() - count);
        if count == 0 {
            None
        } else {
            Some(rest.after(rest.len() - count))
        }
    }
}

/// The length of the chunk that is left when full ones are cut from `len` items.
fn odd_chunk(len: usize, size: usize) -> usize {
    if len == 0 { 0 } else { (len - 1) % size + 1 }
}

impl<T> Iterator for Chunks<T> {
    type Item = &[T];
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
    fn nth(&mut self, n: usize) -> Option<&[T]> {
        self.cut_front(n.saturating_mul(self.size).min(self.rest.len()));
        self.next()
    }
    fn last(mut self) -> Option<&[T]> {
        self.next_back()
    }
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
pub struct RChunks<'a, T>(Chunks<T>);

impl<T> Iterator for RChunks<T> {
    type Item = &[T];
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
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
pub struct ChunksExact<'a, T> {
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
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
    fn nth(&mut self, n: usize) -> Option<&[T]> {
        self.whole.nth(n)
    }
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

pub struct ChunksMut<'a, T> {
    slice: &mut [T],
    front: usize,
    back: usize,
    size: usize,
}
pub type ChunksExactMut<'a, T> = ChunksMut<T>;

impl<T> ChunksMut<T> {
    pub fn into_remainder(self) -> &mut [T] {
        let len = self.slice.len();
        seq_slice_mut(self.slice, len - len % self.size, len)
    }
}

impl<T> Iterator for ChunksMut<T> {
    type Item = &mut [T];
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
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

pub type RChunksExact<'a, T> = Rev<ChunksExact<T>>;
impl<T> Rev<ChunksExact<T>> {
    pub fn remainder(&self) -> &[T] {
        self.iter.remainder
    }
}
#[derive(Clone)]
pub struct ArrayWindows<'a, T, const N: usize>(Windows<T>);
impl<T, const N: usize> Iterator for ArrayWindows<T, N> {
    type Item = &[T; N];
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.len()
    }
    fn next(&mut self) -> Option<&[T; N]> {
        Some(&seq_to_array(*self.0.next()?))
    }
}
impl<T, const N: usize> DoubleEndedIterator for ArrayWindows<T, N> {
    fn next_back(&mut self) -> Option<&[T; N]> {
        Some(&seq_to_array(*self.0.next_back()?))
    }
}
impl<T, const N: usize> ExactSizeIterator for ArrayWindows<T, N> {
    fn len(&self) -> usize {
        self.0.len()
    }
}
