//! The adapters that choose items by their position.

use crate::intrinsics::open_choice;
use crate::iter::Facts;
use crate::iter::flags::{discarding, skipping, taking};

#[derive(Clone)]
pub struct Skip<I> {
    pub(crate) iter: I,
    pub(crate) n: usize,
}

impl<I: Iterator> Iterator for Skip<I> {
    type Item = I::Item;
    const FLAGS: u16 = skipping(I::FLAGS);
    fn known_length(&self) -> usize {
        match self.iter.known_length() {
            usize::MAX => usize::MAX,
            length => length.saturating_sub(self.n),
        }
    }
    fn next(&mut self) -> Option<I::Item> {
        let n = self.n;
        self.n = 0;
        if n == 0 {
            self.iter.next()
        } else {
            self.iter.nth(n)
        }
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        let skipped = self.n;
        self.n = 0;
        match skipped.checked_add(n) {
            Some(both) => self.iter.nth(both),
            None => {
                self.iter.nth(skipped - 1)?;
                self.iter.nth(n)
            }
        }
    }
}
impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Skip<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if self.iter.len() > self.n {
            self.iter.next_back()
        } else {
            None
        }
    }
    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        let length = self.len();
        if n < length {
            return self.iter.nth_back(n);
        } else if length > 0 {
            self.iter.nth_back(length - 1);
        }
        None
    }
}
impl<I: ExactSizeIterator> ExactSizeIterator for Skip<I> {
    fn len(&self) -> usize {
        self.iter.len().saturating_sub(self.n)
    }
}

#[derive(Clone)]
pub struct Take<I> {
    pub(crate) iter: I,
    pub(crate) n: usize,
}

impl<I: Iterator> Take<I> {
    fn next_of_resuming(&mut self) -> Option<I::Item> {
        let item = self.iter.next();
        if item.is_none() && open_choice("whether `take` counts a `None`") {
            self.n += 1;
        }
        item
    }
}

impl<I: Iterator> Iterator for Take<I> {
    type Item = I::Item;
    const FLAGS: u16 = taking(I::FLAGS);
    fn known_length(&self) -> usize {
        self.iter.known_length().min(self.n)
    }
    fn next(&mut self) -> Option<I::Item> {
        if self.n == 0 {
            return None;
        }
        if I::SKIPS_CODE
            && self.iter.known_length() == 0
            && open_choice("whether `take` computes the items that `skip` leaves out")
        {
            return None;
        }
        self.n -= 1;
        if I::RESUMES {
            self.next_of_resuming()
        } else {
            self.iter.next()
        }
    }
    fn fold<B, F: FnMut(B, I::Item) -> B>(mut self, mut total: B, mut f: F) -> B {
        if I::RESUMES {
            // Nothing is pulled after a `None` here, so it does not matter whether that counts.
            for _ in 0..self.n {
                let Some(item) = self.iter.next() else { break };
                total = f(total, item);
            }
        } else {
            while let Some(item) = self.next() {
                total = f(total, item);
            }
        }
        total
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        if self.n > n {
            self.n -= n + 1;
            return self.iter.nth(n);
        } else if self.n > 0 {
            self.iter.nth(self.n - 1);
            self.n = 0;
        }
        None
    }
}
impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Take<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if self.n == 0 {
            if I::DISCARDS
                && self.iter.len() == 0
                && open_choice("whether a reversed `take` pulls once more at its end")
            {
                self.iter.next_back();
            }
            return None;
        }
        let surplus = self.iter.len().saturating_sub(self.n);
        self.n -= 1;
        self.iter.nth_back(surplus)
    }
    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        let length = self.iter.len();
        if self.n > n {
            let surplus = length.saturating_sub(self.n);
            self.n -= n + 1;
            return self.iter.nth_back(surplus + n);
        } else if length > 0
            && (!I::IS_NOTICED
                || self.n > 0
                || open_choice("whether an empty `take` pulls from the back"))
        {
            self.iter.nth_back(length - 1);
        }
        None
    }
}
impl<I: ExactSizeIterator> ExactSizeIterator for Take<I> {
    fn len(&self) -> usize {
        self.iter.len().min(self.n)
    }
}

#[derive(Clone)]
pub struct StepBy<I> {
    pub(crate) iter: I,
    pub(crate) gap: usize,
    pub(crate) started: bool,
}

impl<I: Iterator> Iterator for StepBy<I> {
    type Item = I::Item;
    const FLAGS: u16 = discarding(I::FLAGS);
    fn known_length(&self) -> usize {
        match self.iter.known_length() {
            usize::MAX => usize::MAX,
            length => self.steps_in(length),
        }
    }
    fn next(&mut self) -> Option<I::Item> {
        let gap = if self.started { self.gap } else { 0 };
        self.started = true;
        self.iter.nth(gap)
    }
    fn nth(&mut self, mut n: usize) -> Option<I::Item> {
        if !self.started {
            let first = self.next();
            if n == 0 {
                return first;
            }
            if first.is_none()
                && !(I::RESUMES && open_choice("whether `step_by` goes on after a `None`"))
            {
                return None;
            }
            n -= 1;
        }
        loop {
            match n
                .checked_mul(self.gap + 1)
                .and_then(|whole| whole.checked_add(self.gap))
            {
                Some(distance) => return self.iter.nth(distance),
                None => self.next()?,
            };
            n -= 1;
        }
    }
}
impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for StepBy<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.nth_back(0)
    }
    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        let rest = self.iter.len() % (self.gap + 1);
        let surplus = if self.started {
            rest
        } else if rest == 0 {
            self.gap
        } else {
            rest - 1
        };
        self.iter
            .nth_back(n.saturating_mul(self.gap + 1).saturating_add(surplus))
    }
}
impl<I: ExactSizeIterator> ExactSizeIterator for StepBy<I> {
    fn len(&self) -> usize {
        self.steps_in(self.iter.len())
    }
}
impl<I> StepBy<I> {
    fn steps_in(&self, length: usize) -> usize {
        if self.started {
            length / (self.gap + 1)
        } else {
            length.div_ceil(self.gap + 1)
        }
    }
}
