//! The iterators over parts of a slice that may be changed. Each follows its shared form, for the lengths.

use crate::intrinsics::seq_slice_mut;
use crate::iter::Rev;
use crate::slice::{ChunkBy, RChunks, RChunksExact, Split, SplitInclusive, SplitN};

pub struct PiecesMut<'a, T, I> {
    /// It looks only at items that no piece has been given out for, so its copy of them stays true.
    pieces: I,
    slice: &mut [T],
    front: usize,
    back: usize,
    /// The number of items between two pieces.
    gap: usize,
    is_reversed: bool,
}

pub type ChunkByMut<'a, T, F> = PiecesMut<'a, T, ChunkBy<'a, T, F>>;
pub type SplitMut<'a, T, F> = PiecesMut<'a, T, Split<'a, T, F>>;
pub type SplitInclusiveMut<'a, T, F> = PiecesMut<'a, T, SplitInclusive<'a, T, F>>;
pub type SplitNMut<'a, T, F> = PiecesMut<'a, T, SplitN<'a, T, F>>;
pub type RSplitNMut<'a, T, F> = PiecesMut<'a, T, SplitN<'a, T, F>>;
pub type RChunksMut<'a, T> = PiecesMut<'a, T, RChunks<'a, T>>;
pub type RChunksExactMut<'a, T> = PiecesMut<'a, T, RChunksExact<'a, T>>;
pub type RSplitMut<'a, T, F> = Rev<SplitMut<'a, T, F>>;

impl<T> [T] {
    pub fn chunk_by_mut<F: FnMut(&T, &T) -> bool>(&mut self, together: F) -> ChunkByMut<T, F> {
        self.following(self.chunk_by(together), 0, false)
    }
    pub fn split_mut<F: FnMut(&T) -> bool>(&mut self, is_separator: F) -> SplitMut<T, F> {
        self.following(self.split(is_separator), 1, false)
    }
    pub fn rsplit_mut<F: FnMut(&T) -> bool>(&mut self, is_separator: F) -> RSplitMut<T, F> {
        self.split_mut(is_separator).rev()
    }
    pub fn split_inclusive_mut<F: FnMut(&T) -> bool>(
        &mut self,
        is_separator: F,
    ) -> SplitInclusiveMut<T, F> {
        self.following(self.split_inclusive(is_separator), 0, false)
    }
    pub fn splitn_mut<F: FnMut(&T) -> bool>(
        &mut self,
        count: usize,
        is_separator: F,
    ) -> SplitNMut<T, F> {
        self.following(self.splitn(count, is_separator), 1, false)
    }
    pub fn rsplitn_mut<F: FnMut(&T) -> bool>(
        &mut self,
        count: usize,
        is_separator: F,
    ) -> RSplitNMut<T, F> {
        self.following(self.rsplitn(count, is_separator), 1, true)
    }
    pub fn rchunks_mut(&mut self, size: usize) -> RChunksMut<T> {
        self.following(self.rchunks(size), 0, true)
    }
    pub fn rchunks_exact_mut(&mut self, size: usize) -> RChunksExactMut<T> {
        let mut chunks = self.following(self.rchunks_exact(size), 0, true);
        chunks.front = self.len() % size;
        chunks
    }

    fn following<I>(&mut self, pieces: I, gap: usize, is_reversed: bool) -> PiecesMut<T, I> {
        PiecesMut {
            pieces,
            slice: self,
            front: 0,
            back: self.len(),
            gap,
            is_reversed,
        }
    }
}

impl<T> PiecesMut<T, RChunksExact<T>> {
    pub fn into_remainder(self) -> &mut [T] {
        seq_slice_mut(self.slice, 0, self.pieces.remainder().len())
    }
}

impl<T, I> PiecesMut<T, I> {
    fn cut(&mut self, len: usize, at_back: bool) -> &mut [T] {
        if at_back {
            let end = self.back;
            self.back = end.saturating_sub(len + self.gap);
            seq_slice_mut(self.slice, end - len, end)
        } else {
            let start = self.front;
            self.front = start + len + self.gap;
            seq_slice_mut(self.slice, start, start + len)
        }
    }
}

impl<T, I: Iterator<Item = &[T]>> Iterator for PiecesMut<T, I> {
    type Item = &mut [T];
    const FLAGS: u16 = I::FLAGS;
    fn known_length(&self) -> usize {
        self.pieces.known_length()
    }
    fn next(&mut self) -> Option<&mut [T]> {
        let len = self.pieces.next()?.len();
        Some(self.cut(len, self.is_reversed))
    }
    fn last(self) -> Option<&mut [T]> {
        let len = self.pieces.last()?.len();
        let start = if self.is_reversed {
            self.front
        } else {
            self.back - len
        };
        Some(seq_slice_mut(self.slice, start, start + len))
    }
}
impl<T, I: DoubleEndedIterator<Item = &[T]>> DoubleEndedIterator for PiecesMut<T, I> {
    fn next_back(&mut self) -> Option<&mut [T]> {
        let len = self.pieces.next_back()?.len();
        Some(self.cut(len, !self.is_reversed))
    }
}
impl<T, I: ExactSizeIterator<Item = &[T]>> ExactSizeIterator for PiecesMut<T, I> {
    fn len(&self) -> usize {
        self.pieces.len()
    }
}
