//! The `DoubleEndedIterator` trait.

use crate::intrinsics::unspecified;
use crate::iter::Facts;
use crate::ops::Try;

pub trait DoubleEndedIterator: Iterator {
    fn next_back(&mut self) -> Option<Self::Item>;

    fn nth_back(&mut self, n: usize) -> Option<Self::Item> {
        if Self::TRIMS_EARLY {
            unspecified("whether `nth_back` computes the items behind an empty `take`");
        }
        for _ in 0..n {
            self.next_back()?;
        }
        self.next_back()
    }

    fn rfind<P: FnMut(&Self::Item) -> bool>(&mut self, mut test: P) -> Option<Self::Item> {
        while let Some(item) = self.next_back() {
            if test(&item) {
                return Some(item);
            }
        }
        None
    }

    fn rfold<B, F: FnMut(B, Self::Item) -> B>(self, total: B, f: F) -> B {
        self.rev().fold(total, f)
    }
    fn try_rfold<B, F: FnMut(B, Self::Item) -> R, R: Try<Output = B>>(
        &mut self,
        total: B,
        f: F,
    ) -> R {
        self.rev().try_fold(total, f)
    }
}
