//! Parts of a slice as arrays, and arrays as one slice.

use crate::array::of_slice_mut;
use crate::intrinsics::{seq_append, seq_empty, seq_push, seq_to_array};
use crate::mem::view;

impl<T> [T] {
    pub fn first_chunk<const N: usize>(&self) -> Option<&[T; N]> {
        if N <= self.len() {
            Some(&seq_to_array(*self.before(N)))
        } else {
            None
        }
    }
    pub fn last_chunk<const N: usize>(&self) -> Option<&[T; N]> {
        if N <= self.len() {
            Some(&seq_to_array(*self.after(self.len() - N)))
        } else {
            None
        }
    }
    pub fn split_first_chunk<const N: usize>(&self) -> Option<(&[T; N], &[T])> {
        Some((self.first_chunk::<N>()?, self.after(N)))
    }

    pub fn split_last_chunk<const N: usize>(&self) -> Option<(&[T], &[T; N])> {
        let last = self.last_chunk::<N>()?;
        Some((self.before(self.len() - N), last))
    }
    pub fn as_array<const N: usize>(&self) -> Option<&[T; N]> {
        if self.len() == N {
            Some(&seq_to_array(*self))
        } else {
            None
        }
    }

    pub fn as_mut_array<const N: usize>(&mut self) -> Option<&mut [T; N]> {
        if self.len() == N {
            Some(of_slice_mut(self))
        } else {
            None
        }
    }
    pub fn first_chunk_mut<const N: usize>(&mut self) -> Option<&mut [T; N]> {
        Some(self.split_first_chunk_mut::<N>()?.0)
    }
    pub fn last_chunk_mut<const N: usize>(&mut self) -> Option<&mut [T; N]> {
        Some(self.split_last_chunk_mut::<N>()?.1)
    }
    pub fn split_first_chunk_mut<const N: usize>(&mut self) -> Option<(&mut [T; N], &mut [T])> {
        let (first, rest) = self.split_at_mut_checked(N)?;
        Some((of_slice_mut(first), rest))
    }
    pub fn split_last_chunk_mut<const N: usize>(&mut self) -> Option<(&mut [T], &mut [T; N])> {
        let (rest, last) = self.split_at_mut(self.len().checked_sub(N)?);
        Some((rest, of_slice_mut(last)))
    }

    pub fn as_chunks<const N: usize>(&self) -> (&[[T; N]], &[T]) {
        let chunks = self.chunks_exact(N);
        let mut whole = seq_empty();
        for chunk in chunks {
            whole = seq_push(whole, seq_to_array(*chunk));
        }
        (&whole, chunks.remainder())
    }
    pub fn as_rchunks<const N: usize>(&self) -> (&[T], &[[T; N]]) {
        let (remainder, whole) = self.split_at(self.len() % N);
        (remainder, whole.as_chunks::<N>().0)
    }
    pub fn as_chunks_mut<const N: usize>(&mut self) -> (&mut [[T; N]], &mut [T]) {
        let (whole, remainder) = self.split_at_mut(self.len() - self.len() % N);
        (rows_mut(whole), remainder)
    }
    pub fn as_rchunks_mut<const N: usize>(&mut self) -> (&mut [T], &mut [[T; N]]) {
        let (remainder, whole) = self.split_at_mut(self.len() % N);
        (remainder, rows_mut(whole))
    }
}

/// `N` must divide the length.
fn rows_mut<T, const N: usize>(items: &mut [T]) -> &mut [[T; N]] {
    view(
        items,
        |items| *items.as_chunks::<N>().0,
        |rows| *rows.as_flattened(),
    )
}

impl<T, const N: usize> [[T; N]] {
    pub fn as_flattened(&self) -> &[T] {
        &self
            .iter()
            .fold(seq_empty(), |items, row| seq_append(items, *row.as_slice()))
    }
    pub fn as_flattened_mut(&mut self) -> &mut [T] {
        if N == 0 {
            return <&mut [T]>::default();
        }
        view(
            self,
            |rows| *rows.as_flattened(),
            |items| *items.as_chunks::<N>().0,
        )
    }
}
