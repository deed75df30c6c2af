//! Ranges of integers and of characters as iterators.

use crate::intrinsics::retype;
use crate::iter::flags::{HUGE, LEAVES_TRACE, TRUSTED};
use crate::num::Integer;
use crate::ops::{Range, RangeFrom, RangeInclusive};

impl<T: Integer> Iterator for Range<T> {
    type Item = T;
    const FLAGS: u16 = if T::BITS < 64 {
        TRUSTED
    } else {
        TRUSTED | HUGE
    };
    fn known_length(&self) -> usize {
        if self.start < self.end {
            capped_distance(self.start, self.end)
        } else {
            0
        }
    }
    fn next(&mut self) -> Option<T> {
        let item = self.start;
        if item >= self.end {
            return None;
        }
        self.start = item + 1;
        Some(item)
    }
    fn nth(&mut self, n: usize) -> Option<T> {
        if self.start >= self.end {
            self.start = self.end;
            return None;
        }
        self.start = if reaches(self.start, n, self.end) {
            self.end
        } else {
            self.start.wrapping_add(n as T)
        };
        self.next()
    }
    fn count(self) -> usize {
        self.len()
    }
    fn last(mut self) -> Option<T> {
        self.next_back()
    }
    fn max(mut self) -> Option<T> {
        self.next_back()
    }
    fn min(mut self) -> Option<T> {
        self.next()
    }
}
impl<T: Integer> DoubleEndedIterator for Range<T> {
    fn next_back(&mut self) -> Option<T> {
        if self.start >= self.end {
            return None;
        }
        self.end -= 1;
        Some(self.end)
    }
    fn nth_back(&mut self, n: usize) -> Option<T> {
        if self.start >= self.end {
            self.end = self.start;
            return None;
        }
        self.end = if reaches(self.start, n, self.end) {
            self.start
        } else {
            self.end.wrapping_sub(n as T)
        };
        self.next_back()
    }
}
impl<T: Integer> ExactSizeIterator for Range<T> {
    fn len(&self) -> usize {
        if self.start < self.end {
            distance(self.start, self.end)
        } else {
            0
        }
    }
}

impl<T: Integer> Iterator for RangeInclusive<T> {
    type Item = T;
    const FLAGS: u16 = if T::BITS < 64 {
        TRUSTED
    } else {
        TRUSTED | HUGE
    };
    fn known_length(&self) -> usize {
        if self.is_empty() {
            0
        } else {
            capped_distance(self.start, self.end).saturating_add(1)
        }
    }
    fn next(&mut self) -> Option<T> {
        let item = self.start;
        if self.exhausted || item > self.end {
            return None;
        }
        if item < self.end {
            self.start = item + 1;
        } else {
            self.exhausted = true;
        }
        Some(item)
    }
    fn nth(&mut self, n: usize) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        self.exhausted = passes(self.start, n, self.end);
        self.start = if self.exhausted {
            self.end
        } else {
            self.start.wrapping_add(n as T)
        };
        self.next()
    }
    fn count(self) -> usize {
        self.len()
    }
    fn last(mut self) -> Option<T> {
        self.next_back()
    }
    fn max(mut self) -> Option<T> {
        self.next_back()
    }
    fn min(mut self) -> Option<T> {
        self.next()
    }
}
impl<T: Integer> DoubleEndedIterator for RangeInclusive<T> {
    fn next_back(&mut self) -> Option<T> {
        let item = self.end;
        if self.exhausted || self.start > item {
            return None;
        }
        if self.start < item {
            self.end = item - 1;
        } else {
            self.exhausted = true;
        }
        Some(item)
    }
    fn nth_back(&mut self, n: usize) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        self.exhausted = passes(self.start, n, self.end);
        self.end = if self.exhausted {
            self.start
        } else {
            self.end.wrapping_sub(n as T)
        };
        self.next_back()
    }
}
impl<T: Integer> ExactSizeIterator for RangeInclusive<T> {
    fn len(&self) -> usize {
        if self.is_empty() {
            0
        } else {
            distance(self.start, self.end).strict_add(1)
        }
    }
}

impl<T: Integer> Iterator for RangeFrom<T> {
    type Item = T;
    const FLAGS: u16 = TRUSTED | LEAVES_TRACE | HUGE;
    fn known_length(&self) -> usize {
        usize::MAX
    }
    fn shows_next_pull(&self) -> bool {
        self.start == T::MAX
    }
    fn next(&mut self) -> Option<T> {
        let item = self.start;
        self.start = item + 1;
        Some(item)
    }
}

fn reaches<T: Integer>(start: T, steps: usize, end: T) -> bool {
    steps as u128 >= end.abs_diff(start) as u128
}
fn passes<T: Integer>(start: T, steps: usize, end: T) -> bool {
    steps as u128 > end.abs_diff(start) as u128
}
fn capped_distance<T: Integer>(start: T, end: T) -> usize {
    (end.abs_diff(start) as u128).min(usize::MAX as u128) as usize
}
fn distance<T: Integer>(start: T, end: T) -> usize {
    let distance = end.abs_diff(start);
    assert!(
        T::BITS <= 64 || distance as u128 <= usize::MAX as u128,
        "count overflowed usize"
    );
    distance as usize
}

impl Iterator for Range<char> {
    type Item = char;
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        char_rank(self.end).saturating_sub(char_rank(self.start))
    }
    fn next(&mut self) -> Option<char> {
        let item = self.start;
        if item >= self.end {
            return None;
        }
        self.start = char_after(item);
        Some(item)
    }
}
impl DoubleEndedIterator for Range<char> {
    fn next_back(&mut self) -> Option<char> {
        if self.start >= self.end {
            return None;
        }
        self.end = char_before(self.end);
        Some(self.end)
    }
}

impl Iterator for RangeInclusive<char> {
    type Item = char;
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        if self.is_empty() {
            0
        } else {
            char_rank(self.end) - char_rank(self.start) + 1
        }
    }
    fn next(&mut self) -> Option<char> {
        let item = self.start;
        if self.exhausted || item > self.end {
            return None;
        }
        if item < self.end {
            self.start = char_after(item);
        } else {
            self.exhausted = true;
        }
        Some(item)
    }
}
impl DoubleEndedIterator for RangeInclusive<char> {
    fn next_back(&mut self) -> Option<char> {
        let item = self.end;
        if self.exhausted || self.start > item {
            return None;
        }
        if self.start < item {
            self.end = char_before(item);
        } else {
            self.exhausted = true;
        }
        Some(item)
    }
}

// These step over the surrogates, which are not characters.
fn char_rank(c: char) -> usize {
    if c < '\u{e000}' {
        c as usize
    } else {
        c as usize - 0x800
    }
}
fn char_after(c: char) -> char {
    if c == '\u{d7ff}' {
        '\u{e000}'
    } else {
        retype(c as u32 + 1)
    }
}
fn char_before(c: char) -> char {
    if c == '\u{e000}' {
        '\u{d7ff}'
    } else {
        retype(c as u32 - 1)
    }
}
