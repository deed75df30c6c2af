//! The adapters that choose items by their position.

#[derive(Clone)]
pub struct Skip<I> {
    pub(crate) iter: I,
    pub(crate) n: usize,
}

impl<I: Iterator> Iterator for Skip<I> {
    type Item = I::Item;
    const RUNS_CLOSURE: bool = I::RUNS_CLOSURE;
    fn known_length(&self) -> Option<usize> {
        Some(self.iter.known_length()?.saturating_sub(self.n))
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
}
impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Skip<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if self.iter.len() > self.n {
            self.iter.next_back()
        } else {
            None
        }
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

impl<I: Iterator> Iterator for Take<I> {
    type Item = I::Item;
    fn known_length(&self) -> Option<usize> {
        Some(self.iter.known_length()?.min(self.n))
    }
    fn next(&mut self) -> Option<I::Item> {
        if self.n == 0 {
            return None;
        }
        self.n -= 1;
        self.iter.next()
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
        } else if length > 0 {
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
    fn next(&mut self) -> Option<I::Item> {
        let gap = if self.started { self.gap } else { 0 };
        self.started = true;
        self.iter.nth(gap)
    }
}
impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for StepBy<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let rest = self.iter.len() % (self.gap + 1);
        let surplus = if self.started {
            rest
        } else if rest == 0 {
            self.gap
        } else {
            rest - 1
        };
        self.iter.nth_back(surplus)
    }
}
impl<I: ExactSizeIterator> ExactSizeIterator for StepBy<I> {
    fn len(&self) -> usize {
        if self.started {
            self.iter.len() / (self.gap + 1)
        } else {
            self.iter.len().div_ceil(self.gap + 1)
        }
    }
}
