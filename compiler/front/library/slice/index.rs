//! Indexing a slice by a position or by a range.

use crate::intrinsics::{seq_slice, seq_slice_mut};
use crate::ops::{
    Bound, Index, IndexMut, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive,
};

pub trait SliceIndex<S> {
    type Output;
    fn is_within(&self, slice: &S) -> bool;
    fn part(self, slice: &S) -> &Self::Output;
    fn part_mut(self, slice: &mut S) -> &mut Self::Output;
}

impl<T> SliceIndex<[T]> for usize {
    type Output = T;
    fn is_within(&self, slice: &[T]) -> bool {
        *self < slice.len()
    }
    fn part(self, slice: &[T]) -> &T {
        &slice[self]
    }
    fn part_mut(self, slice: &mut [T]) -> &mut T {
        &mut slice[self]
    }
}

impl<T, R: Span> SliceIndex<[T]> for R {
    type Output = [T];
    fn is_within(&self, slice: &[T]) -> bool {
        let (start, end) = self.ends(slice.len());
        start <= end && end <= slice.len()
    }
    fn part(self, slice: &[T]) -> &[T] {
        let (start, end) = self.ends(slice.len());
        seq_slice(slice, start, end)
    }
    fn part_mut(self, slice: &mut [T]) -> &mut [T] {
        let (start, end) = self.ends(slice.len());
        seq_slice_mut(slice, start, end)
    }
}

impl<T, I: SliceIndex<[T]>> Index<I> for [T] {
    type Output = I::Output;
    fn index(&self, index: I) -> &I::Output {
        index.part(self)
    }
}
impl<T, I: SliceIndex<[T]>> IndexMut<I> for [T] {
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        index.part_mut(self)
    }
}

/// A range of positions.
pub(crate) trait Span {
    /// The first position, and the one after the last, in a sequence of `len` items. Neither is checked.
    fn ends(&self, len: usize) -> (usize, usize);
}

impl Span for Range<usize> {
    fn ends(&self, len: usize) -> (usize, usize) {
        (self.start, self.end)
    }
}
impl Span for RangeFrom<usize> {
    fn ends(&self, len: usize) -> (usize, usize) {
        (self.start, len)
    }
}
impl Span for RangeTo<usize> {
    fn ends(&self, len: usize) -> (usize, usize) {
        (0, self.end)
    }
}
impl Span for RangeFull {
    fn ends(&self, len: usize) -> (usize, usize) {
        (0, len)
    }
}
impl Span for RangeToInclusive<usize> {
    fn ends(&self, len: usize) -> (usize, usize) {
        (0, self.end.saturating_add(1))
    }
}
impl Span for RangeInclusive<usize> {
    fn ends(&self, len: usize) -> (usize, usize) {
        let end = self.end.saturating_add(1);
        (if self.exhausted { end } else { self.start }, end)
    }
}
impl Span for (Bound<usize>, Bound<usize>) {
    fn ends(&self, len: usize) -> (usize, usize) {
        let start = match self.0 {
            Bound::Included(start) => start,
            Bound::Excluded(start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match self.1 {
            Bound::Included(end) => end.saturating_add(1),
            Bound::Excluded(end) => end,
            Bound::Unbounded => len,
        };
        (start, end)
    }
}
