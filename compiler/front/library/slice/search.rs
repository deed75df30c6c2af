//! Searching what is sorted.

use crate::cmp::Ordering;
use crate::intrinsics::local_choice;
use crate::laws::is_total;

/// A range of up to this many items is scanned, which is simpler to reason about than halving it.
const SHORT_SEARCH: usize = 8;

impl<T> [T] {
    pub fn binary_search(&self, wanted: &T) -> Result<usize, usize>
    where
        T: Ord,
    {
        self.binary_search_by(|item| T::cmp(item, wanted))
    }
    pub fn binary_search_by_key<B: Ord, F: FnMut(&T) -> B>(
        &self,
        wanted: &B,
        mut key: F,
    ) -> Result<usize, usize> {
        self.binary_search_by(|item| B::cmp(&key(item), wanted))
    }
    pub fn partition_point<P: FnMut(&T) -> bool>(&self, mut test: P) -> usize {
        place_of(self.binary_search_by(|item| side_of(test(item))))
    }

    /// A search for the first match and one for the last agree where std promises one answer.
    pub fn binary_search_by<F: FnMut(&T) -> Ordering>(&self, compare: F) -> Result<usize, usize> {
        if self.is_empty() {
            return Err(0);
        }
        if is_total(compare) {
            let (first, last) = (self.first_match(compare), self.last_match(compare));
            if first != last && finds_first() {
                first
            } else {
                last
            }
        } else if finds_first() {
            self.first_match(compare)
        } else {
            self.last_match(compare)
        }
    }
    fn first_match<F: FnMut(&T) -> Ordering>(&self, mut compare: F) -> Result<usize, usize> {
        let mut base = self.skip_far(compare);
        while base + 1 < self.len() && compare(&self[base]).is_lt() {
            base += 1;
        }
        outcome(compare(&self[base]), base)
    }
    fn last_match<F: FnMut(&T) -> Ordering>(&self, mut compare: F) -> Result<usize, usize> {
        let (mut base, mut size) = (0, self.len());
        while size > 1 {
            let half = size / 2;
            if compare(&self[base + half]).is_le() {
                base += half;
            }
            size -= half;
        }
        outcome(compare(&self[base]), base)
    }

    /// Where to start a short scan for the first item that is not less.
    pub(crate) fn skip_far<F: FnMut(&T) -> Ordering>(&self, mut compare: F) -> usize {
        let (mut start, mut end) = (0, self.len());
        while end - start > SHORT_SEARCH {
            let middle = start + (end - start) / 2;
            if compare(&self[middle]).is_lt() {
                start = middle + 1;
            } else {
                end = middle;
            }
        }
        start
    }
}

/// All of std's searches of a slice come down to its `binary_search_by`.
fn finds_first() -> bool {
    local_choice("what a binary search finds among equal or unsorted items")
}

fn outcome(order: Ordering, index: usize) -> Result<usize, usize> {
    match order {
        Ordering::Less => Err(index + 1),
        Ordering::Equal => Ok(index),
        Ordering::Greater => Err(index),
    }
}

/// How an item compares with the point that `partition_point` seeks.
pub(crate) fn side_of(is_before: bool) -> Ordering {
    if is_before { Ordering::Less } else { Ordering::Greater }
}

pub(crate) fn place_of(found: Result<usize, usize>) -> usize {
    let (Ok(index) | Err(index)) = found;
    index
}
