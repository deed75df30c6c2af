//! Cutting an end off a borrowed slice.

use crate::ops::{RangeFrom, RangeTo, RangeToInclusive};

pub(crate) trait OneSidedRange {
    const IS_FRONT: bool;
    /// Where the slice is cut. A position that is too great for `usize` is too great for any slice.
    fn cut(self) -> usize;
}

impl OneSidedRange for RangeFrom<usize> {
    const IS_FRONT: bool = false;
    fn cut(self) -> usize {
        self.start
    }
}
impl OneSidedRange for RangeTo<usize> {
    const IS_FRONT: bool = true;
    fn cut(self) -> usize {
        self.end
    }
}
impl OneSidedRange for RangeToInclusive<usize> {
    const IS_FRONT: bool = true;
    fn cut(self) -> usize {
        self.end.saturating_add(1)
    }
}

impl<T> [T] {
    pub fn split_off<'a, R: OneSidedRange>(self: &mut &'a [T], range: R) -> Option<&'a [T]> {
        let (front, back) = <[T]>::split_at_checked(*self, range.cut())?;
        let (taken, rest) = if R::IS_FRONT {
            (front, back)
        } else {
            (back, front)
        };
        *self = rest;
        Some(taken)
    }
    pub fn split_off_first<'a>(self: &mut &'a [T]) -> Option<&'a T> {
        let (item, rest) = <[T]>::split_first(*self)?;
        *self = rest;
        Some(item)
    }
    pub fn split_off_last<'a>(self: &mut &'a [T]) -> Option<&'a T> {
        let (item, rest) = <[T]>::split_last(*self)?;
        *self = rest;
        Some(item)
    }
    pub fn split_off_mut<'a, R: OneSidedRange>(
        self: &mut &'a mut [T],
        range: R,
    ) -> Option<&'a mut [T]> {
        let (front, back) = <[T]>::split_at_mut_checked(*self, range.cut())?;
        let (taken, rest) = if R::IS_FRONT {
            (front, back)
        } else {
            (back, front)
        };
        *self = rest;
        Some(taken)
    }
    pub fn split_off_first_mut<'a>(self: &mut &'a mut [T]) -> Option<&'a mut T> {
        let (item, rest) = <[T]>::split_first_mut(*self)?;
        *self = rest;
        Some(item)
    }
    pub fn split_off_last_mut<'a>(self: &mut &'a mut [T]) -> Option<&'a mut T> {
        let (item, rest) = <[T]>::split_last_mut(*self)?;
        *self = rest;
        Some(item)
    }
}
