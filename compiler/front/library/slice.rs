//! Slices.

mod arrays;
mod compare;
mod disjoint;
mod index;
mod iter;
mod join;
mod order;
mod pieces;
mod pieces_mut;
pub(crate) mod search;
mod split;
mod split_off;

pub use crate::ascii::EscapeAscii;
pub use crate::ptr::{from_raw_parts, from_raw_parts_mut};
pub use crate::slice::disjoint::GetDisjointMutError;
pub use crate::slice::index::SliceIndex;
pub(crate) use crate::slice::index::Span;
pub use crate::slice::iter::{Iter, IterMut};
pub use crate::slice::pieces::{
    ArrayWindows, Chunks, ChunksExact, ChunksExactMut, ChunksMut, RChunks, RChunksExact, Windows,
};
pub use crate::slice::pieces_mut::{
    ChunkByMut, RChunksExactMut, RChunksMut, RSplitMut, RSplitNMut, SplitInclusiveMut, SplitMut,
    SplitNMut,
};
pub use crate::slice::split::{ChunkBy, RSplit, RSplitN, Split, SplitInclusive, SplitN};

use crate::clone::clones_copies;
use crate::intrinsics::{
    has_custom_clone, has_custom_clone_from, is_plain_data, is_scalar, needs_drop, read,
    seq_append, seq_copy, seq_empty, seq_len, seq_push, seq_repeat, seq_slice, seq_slice_mut,
    undefined, write,
};
use crate::vec::check_capacity;

pub fn from_ref<T>(item: &T) -> &[T] {
    &seq_push(seq_empty(), *item)
}

pub fn from_mut<T>(item: &mut T) -> &mut [T] {
    crate::array::from_mut(item)
}

impl<T> [T] {
    pub fn len(&self) -> usize {
        seq_len(self)
    }
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
    pub fn iter(&self) -> Iter<T> {
        Iter {
            slice: self,
            front: 0,
            back: self.len(),
        }
    }
    pub fn iter_mut(&mut self) -> IterMut<T> {
        IterMut {
            slice: self,
            front: 0,
            back: self.len(),
        }
    }

    pub fn get<I: SliceIndex<[T]>>(&self, index: I) -> Option<&I::Output> {
        if index.is_within(self) {
            Some(index.part(self))
        } else {
            None
        }
    }
    pub fn get_mut<I: SliceIndex<[T]>>(&mut self, index: I) -> Option<&mut I::Output> {
        if index.is_within(&*self) {
            Some(index.part_mut(self))
        } else {
            None
        }
    }
    pub unsafe fn get_unchecked<I: SliceIndex<[T]>>(&self, index: I) -> &I::Output {
        if index.is_within(self) {
            index.part(self)
        } else {
            undefined("`get_unchecked` is out of bounds")
        }
    }
    pub unsafe fn get_unchecked_mut<I: SliceIndex<[T]>>(&mut self, index: I) -> &mut I::Output {
        if index.is_within(&*self) {
            index.part_mut(self)
        } else {
            undefined("`get_unchecked_mut` is out of bounds")
        }
    }

    pub fn first(&self) -> Option<&T> {
        if self.is_empty() {
            None
        } else {
            Some(&self[0])
        }
    }
    pub fn first_mut(&mut self) -> Option<&mut T> {
        if self.is_empty() {
            None
        } else {
            Some(&mut self[0])
        }
    }
    pub fn last(&self) -> Option<&T> {
        if self.is_empty() {
            None
        } else {
            Some(&self[self.len() - 1])
        }
    }
    pub fn last_mut(&mut self) -> Option<&mut T> {
        if self.is_empty() {
            None
        } else {
            Some(&mut self[self.len() - 1])
        }
    }

    pub fn split_first(&self) -> Option<(&T, &[T])> {
        Some((self.first()?, self.after(1)))
    }
    pub fn split_first_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        Some((self.first_mut()?, seq_slice_mut(self, 1, self.len())))
    }
    pub fn split_last(&self) -> Option<(&T, &[T])> {
        Some((<[T]>::last(self)?, self.before(self.len() - 1)))
    }
    pub fn split_last_mut(&mut self) -> Option<(&mut T, &mut [T])> {
        Some((self.last_mut()?, seq_slice_mut(self, 0, self.len() - 1)))
    }

    pub fn split_at(&self, mid: usize) -> (&[T], &[T]) {
        assert!(mid <= self.len(), "mid > len");
        (self.before(mid), self.after(mid))
    }
    pub fn split_at_mut(&mut self, mid: usize) -> (&mut [T], &mut [T]) {
        assert!(mid <= self.len(), "mid > len");
        (
            seq_slice_mut(self, 0, mid),
            seq_slice_mut(self, mid, self.len()),
        )
    }
    pub fn split_at_checked(&self, mid: usize) -> Option<(&[T], &[T])> {
        if mid <= self.len() {
            Some(self.split_at(mid))
        } else {
            None
        }
    }
    pub fn split_at_mut_checked(&mut self, mid: usize) -> Option<(&mut [T], &mut [T])> {
        if mid <= self.len() {
            Some(self.split_at_mut(mid))
        } else {
            None
        }
    }

    pub unsafe fn split_at_unchecked(&self, mid: usize) -> (&[T], &[T]) {
        match self.split_at_checked(mid) {
            Some(halves) => halves,
            None => undefined("`split_at_unchecked` is out of bounds"),
        }
    }
    pub unsafe fn split_at_mut_unchecked(&mut self, mid: usize) -> (&mut [T], &mut [T]) {
        match self.split_at_mut_checked(mid) {
            Some(halves) => halves,
            None => undefined("`split_at_mut_unchecked` is out of bounds"),
        }
    }
    pub(crate) fn before(&self, end: usize) -> &[T] {
        seq_slice(self, 0, end)
    }
    pub(crate) fn after(&self, start: usize) -> &[T] {
        seq_slice(self, start, self.len())
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        let old = read(&self[a]);
        write(&mut self[a], read(&self[b]));
        write(&mut self[b], old);
    }

    pub fn reverse(&mut self) {
        let len = self.len();
        for index in 0..len / 2 {
            self.swap(index, len - 1 - index);
        }
    }

    pub fn rotate_left(&mut self, mid: usize) {
        assert!(mid <= self.len(), "assertion failed: mid <= self.len()");
        // The shorter part is copied, so that a deque turns in the time that std takes.
        if mid <= self.len() / 2 {
            let front = seq_copy(self.before(mid));
            write(self, seq_append(read(self.after(mid)), front));
        } else {
            let back = seq_copy(self.after(mid));
            write(self, seq_append(back, read(self.before(mid))));
        }
    }
    pub fn rotate_right(&mut self, count: usize) {
        assert!(count <= self.len(), "assertion failed: k <= self.len()");
        self.rotate_left(self.len() - count);
    }

    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        if is_scalar::<T>() {
            *self = seq_repeat(value, self.len());
        } else if !self.is_empty() {
            let last = self.len() - 1;
            for index in 0..last {
                T::clone_from(&mut self[index], &value);
            }
            self[last] = value;
        }
    }
    pub fn fill_with<F: FnMut() -> T>(&mut self, mut f: F) {
        for index in 0..self.len() {
            self[index] = f();
        }
    }

    pub fn copy_from_slice(&mut self, source: &[T])
    where
        T: Copy,
    {
        assert!(
            self.len() == source.len(),
            "copy_from_slice: source slice length does not match destination slice length"
        );
        *self = *source;
    }
    pub fn clone_from_slice(&mut self, source: &[T])
    where
        T: Clone,
    {
        assert!(
            self.len() == source.len(),
            "destination and source slices have different lengths"
        );
        if has_custom_clone_from::<T>() {
            for index in 0..self.len() {
                T::clone_from(&mut self[index], &source[index]);
            }
        } else if needs_drop::<T>() {
            for index in 0..self.len() {
                self[index] = T::clone(&source[index]);
            }
        } else {
            *self = source.to_vec().items;
        }
    }
    pub fn swap_with_slice(&mut self, other: &mut [T]) {
        assert!(
            self.len() == other.len(),
            "destination and source slices have different lengths"
        );
        crate::mem::swap(self, other);
    }
    pub fn copy_within<R: Span>(&mut self, source: R, destination: usize)
    where
        T: Copy,
    {
        let (start, end) = source.ends(self.len());
        let part = seq_copy(seq_slice(&*self, start, end));
        assert!(
            destination <= self.len() - part.len(),
            "dest is out of bounds"
        );
        *seq_slice_mut(self, destination, destination + part.len()) = part;
    }

    pub fn to_vec(&self) -> Vec<T>
    where
        T: Clone,
    {
        if is_plain_data::<T>() {
            return Vec {
                items: seq_copy(self),
            };
        }
        let mut items = seq_empty();
        for index in 0..self.len() {
            items = seq_push(items, T::clone(&self[index]));
        }
        Vec { items }
    }
    pub fn into_vec(self: Box<[T]>) -> Vec<T> {
        Vec { items: *self }
    }

    pub fn repeat(&self, count: usize) -> Vec<T>
    where
        T: Copy,
    {
        let mut items = seq_empty();
        if !self.is_empty() {
            check_capacity::<T>(self.len().strict_mul(count));
            let part = if has_custom_clone::<T>() && count > 0 && clones_copies() {
                self.to_vec().items
            } else {
                *self
            };
            for _ in 0..count {
                items = seq_append(items, part);
            }
        }
        Vec { items }
    }
}

impl [u8] {
    pub fn is_ascii(&self) -> bool {
        self.iter().all(|byte| byte.is_ascii())
    }
    pub fn make_ascii_lowercase(&mut self) {
        for index in 0..self.len() {
            self[index] = self[index].to_ascii_lowercase();
        }
    }
    pub fn make_ascii_uppercase(&mut self) {
        for index in 0..self.len() {
            self[index] = self[index].to_ascii_uppercase();
        }
    }
    pub fn to_ascii_lowercase(&self) -> Vec<u8> {
        self.iter().map(|byte| byte.to_ascii_lowercase()).collect()
    }
    pub fn to_ascii_uppercase(&self) -> Vec<u8> {
        self.iter().map(|byte| byte.to_ascii_uppercase()).collect()
    }

    pub fn eq_ignore_ascii_case(&self, other: &[u8]) -> bool {
        if self.len() != other.len() {
            return false;
        }
        for index in 0..self.len() {
            if !self[index].eq_ignore_ascii_case(&other[index]) {
                return false;
            }
        }
        true
    }

    pub fn trim_ascii(&self) -> &[u8] {
        self.trim_ascii_start().trim_ascii_end()
    }
    pub fn trim_ascii_start(&self) -> &[u8] {
        self.after(
            self.iter()
                .position(|byte| !byte.is_ascii_whitespace())
                .unwrap_or(self.len()),
        )
    }
    pub fn trim_ascii_end(&self) -> &[u8] {
        self.before(
            self.iter()
                .rposition(|byte| !byte.is_ascii_whitespace())
                .map_or(0, |last| last + 1),
        )
    }
}

impl<T> Default for &[T] {
    fn default() -> Self {
        &seq_empty()
    }
}
impl<T> AsRef<[T]> for [T] {
    fn as_ref(&self) -> &[T] {
        self
    }
}
impl<T> AsMut<[T]> for [T] {
    fn as_mut(&mut self) -> &mut [T] {
        self
    }
}
impl<T> Default for &mut [T] {
    fn default() -> Self {
        crate::intrinsics::alloc(seq_empty())
    }
}
