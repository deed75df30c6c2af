//! The `Iterator` trait.

use crate::cmp::Ordering;
use crate::intrinsics::{is_library, is_plain_data, is_transparent, needs_drop, open_choice, unspecified};
use crate::iter::custom::asks_size_hint;
use crate::iter::flags::{RESUMES, RUNS_CODE};
use crate::iter::{
    Chain, Cloned, Copied, Cycle, Enumerate, Facts, Filter, FilterMap, FlatMap, Flatten, Fuse,
    Inspect, Map, MapWhile, Peekable, Product, Rev, Scan, Skip, SkipWhile, StepBy, Sum, Take,
    TakeWhile, Zip,
};
use crate::laws::check_pair;
use crate::ops::Try;

pub trait Iterator {
    type Item;

    /// See `iter/flags.rs`. A type that is not transparent may hold a closure.
    const FLAGS: u16 = if !is_library::<Self>() {
        RESUMES | RUNS_CODE
    } else if is_transparent::<Self>() {
        0
    } else {
        RUNS_CODE
    };

    fn next(&mut self) -> Option<Self::Item>;

    fn map<B, F: FnMut(Self::Item) -> B>(self, f: F) -> Map<Self, F> {
        Map { iter: self, f }
    }
    fn filter<P: FnMut(&Self::Item) -> bool>(self, test: P) -> Filter<Self, P> {
        Filter { iter: self, test }
    }
    fn filter_map<B, F: FnMut(Self::Item) -> Option<B>>(self, f: F) -> FilterMap<Self, F> {
        FilterMap { iter: self, f }
    }
    fn map_while<B, F: FnMut(Self::Item) -> Option<B>>(self, f: F) -> MapWhile<Self, F> {
        MapWhile { iter: self, f }
    }
    fn take_while<P: FnMut(&Self::Item) -> bool>(self, test: P) -> TakeWhile<Self, P> {
        TakeWhile {
            iter: self,
            test,
            done: false,
        }
    }
    fn skip_while<P: FnMut(&Self::Item) -> bool>(self, test: P) -> SkipWhile<Self, P> {
        SkipWhile {
            iter: self,
            test,
            done: false,
        }
    }
    fn inspect<F: FnMut(&Self::Item)>(self, f: F) -> Inspect<Self, F> {
        Inspect { iter: self, f }
    }
    fn scan<S, B, F: FnMut(&mut S, Self::Item) -> Option<B>>(
        self,
        state: S,
        f: F,
    ) -> Scan<Self, S, F> {
        Scan {
            iter: self,
            state,
            f,
        }
    }
    fn enumerate(self) -> Enumerate<Self> {
        Enumerate {
            iter: self,
            count: 0,
        }
    }
    fn peekable(self) -> Peekable<Self> {
        Peekable {
            iter: self,
            peeked: None,
        }
    }
    fn fuse(self) -> Fuse<Self> {
        Fuse {
            iter: self,
            done: false,
        }
    }
    fn rev(self) -> Rev<Self>
    where
        Self: DoubleEndedIterator,
    {
        Rev { iter: self }
    }
    fn copied<T: Copy>(self) -> Copied<Self>
    where
        Self: Iterator<Item = &T>,
    {
        Copied { iter: self }
    }
    fn cloned<T: Clone>(self) -> Cloned<Self>
    where
        Self: Iterator<Item = &T>,
    {
        Cloned { iter: self }
    }
    fn skip(mut self, mut n: usize) -> Skip<Self> {
        // Where nothing can tell when it is done, doing it now leaves a loop whose turns are all alike.
        if Self::IS_INERT && is_plain_data::<Self::Item>() && !needs_drop::<Self>() {
            if n > 0 {
                self.nth(n - 1);
            }
            n = 0;
        }
        Skip { iter: self, n }
    }
    fn take(self, n: usize) -> Take<Self> {
        Take { iter: self, n }
    }
    fn step_by(self, step: usize) -> StepBy<Self> {
        assert!(step != 0, "assertion failed: step != 0");
        StepBy {
            iter: self,
            gap: step - 1,
            started: false,
        }
    }
    fn zip<U: IntoIterator>(self, other: U) -> Zip<Self, U::IntoIter> {
        Zip {
            a: self,
            b: other.into_iter(),
        }
    }
    fn chain<U: IntoIterator<Item = Self::Item>>(self, other: U) -> Chain<Self, U::IntoIter> {
        Chain {
            a: self,
            b: other.into_iter(),
            a_done: false,
            b_done: false,
        }
    }
    fn cycle(self) -> Cycle<Self>
    where
        Self: Clone,
    {
        Cycle {
            original: Self::clone(&self),
            iter: self,
        }
    }
    fn flatten(self) -> Flatten<Self>
    where
        Self::Item: IntoIterator,
    {
        Flatten {
            iter: self.fuse(),
            front: None,
            back: None,
        }
    }
    fn flat_map<U: IntoIterator, F: FnMut(Self::Item) -> U>(self, f: F) -> FlatMap<Self, U, F> {
        FlatMap {
            iter: self.map(f).flatten(),
        }
    }
    fn by_ref(&mut self) -> &mut Self {
        self
    }

    /// How many items a trusted iterator has left, or `usize::MAX` if it has more.
    fn known_length(&self) -> usize {
        0
    }
    /// Whether leaving out the next pull of a trusted iterator could be noticed.
    fn shows_next_pull(&self) -> bool {
        Self::known_length(self) > 0
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        if Self::IS_TRUSTED && Self::known_length(self) < usize::MAX {
            return (Self::known_length(self), Some(Self::known_length(self)));
        }
        if is_library::<Self>() {
            unspecified("the bounds that `size_hint` gives");
        }
        (0, None)
    }

    fn nth(&mut self, n: usize) -> Option<Self::Item> {
        if Self::SKIPS_EARLY {
            unspecified("how far `nth` moves the iterators further in");
        }
        for _ in 0..n {
            self.next()?;
        }
        self.next()
    }

    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut total: B, mut f: F) -> B {
        while let Some(item) = self.next() {
            total = f(total, item);
        }
        total
    }

    fn try_fold<B, F: FnMut(B, Self::Item) -> R, R: Try<Output = B>>(
        &mut self,
        mut total: B,
        mut f: F,
    ) -> R {
        while let Some(item) = self.next() {
            match f(total, item).branch() {
                Ok(output) => total = output,
                Err(answer) => return answer,
            }
        }
        R::from_output(total)
    }

    fn for_each<F: FnMut(Self::Item)>(self, mut f: F) {
        self.fold((), |_, item| f(item))
    }
    fn try_for_each<F: FnMut(Self::Item) -> R, R: Try<Output = ()>>(&mut self, mut f: F) -> R {
        self.try_fold((), |_, item| f(item))
    }

    fn reduce<F: FnMut(Self::Item, Self::Item) -> Self::Item>(
        mut self,
        f: F,
    ) -> Option<Self::Item> {
        let first = self.next()?;
        Some(self.fold(first, f))
    }

    fn count(self) -> usize {
        asks_size_hint::<Self>();
        self.fold(0, |count: usize, _| count + 1)
    }

    fn last(self) -> Option<Self::Item> {
        if Self::JUMPS_TO_LAST {
            unspecified("whether `last` goes through the items before the last");
        }
        self.fold(None, |_, item| Some(item))
    }

    fn sum<S: Sum<Self::Item>>(self) -> S {
        S::sum(self)
    }
    fn product<P: Product<Self::Item>>(self) -> P {
        P::product(self)
    }
    fn collect<B: FromIterator<Self::Item>>(self) -> B {
        B::from_iter(self)
    }

    fn partition<B: Default + Extend<Self::Item>, F: FnMut(&Self::Item) -> bool>(
        mut self,
        mut test: F,
    ) -> (B, B) {
        let mut passed = B::default();
        let mut failed = B::default();
        while let Some(item) = self.next() {
            if test(&item) {
                passed.extend(Some(item));
            } else {
                failed.extend(Some(item));
            }
        }
        (passed, failed)
    }

    fn unzip<A, B, FromA: Default + Extend<A>, FromB: Default + Extend<B>>(self) -> (FromA, FromB)
    where
        Self: Iterator<Item = (A, B)>,
    {
        <(FromA, FromB)>::from_iter(self)
    }

    fn all<F: FnMut(Self::Item) -> bool>(&mut self, mut test: F) -> bool {
        while let Some(item) = self.next() {
            if !test(item) {
                return false;
            }
        }
        true
    }

    fn any<F: FnMut(Self::Item) -> bool>(&mut self, mut test: F) -> bool {
        while let Some(item) = self.next() {
            if test(item) {
                return true;
            }
        }
        false
    }

    fn find<P: FnMut(&Self::Item) -> bool>(&mut self, mut test: P) -> Option<Self::Item> {
        while let Some(item) = self.next() {
            if test(&item) {
                return Some(item);
            }
        }
        None
    }

    fn find_map<B, F: FnMut(Self::Item) -> Option<B>>(&mut self, mut f: F) -> Option<B> {
        while let Some(item) = self.next() {
            if let Some(found) = f(item) {
                return Some(found);
            }
        }
        None
    }

    fn position<P: FnMut(Self::Item) -> bool>(&mut self, mut test: P) -> Option<usize> {
        let mut index = 0;
        while let Some(item) = self.next() {
            if test(item) {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    fn rposition<P: FnMut(Self::Item) -> bool>(&mut self, mut test: P) -> Option<usize>
    where
        Self: ExactSizeIterator + DoubleEndedIterator,
    {
        let mut index = Self::len(&*self);
        while let Some(item) = self.next_back() {
            index -= 1;
            if test(item) {
                return Some(index);
            }
        }
        None
    }

    fn max(self) -> Option<Self::Item>
    where
        Self::Item: Ord,
    {
        self.max_by(|a, b| {
            check_pair(a, b);
            Ord::cmp(a, b)
        })
    }
    fn min(self) -> Option<Self::Item>
    where
        Self::Item: Ord,
    {
        self.min_by(|a, b| {
            check_pair(a, b);
            Ord::cmp(a, b)
        })
    }

    /// The last of equal items wins.
    fn max_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(
        mut self,
        mut compare: F,
    ) -> Option<Self::Item> {
        let mut best = self.next()?;
        while let Some(item) = self.next() {
            if compare(&best, &item).is_le() {
                best = item;
            }
        }
        Some(best)
    }

    /// The first of equal items wins.
    fn min_by<F: FnMut(&Self::Item, &Self::Item) -> Ordering>(
        mut self,
        mut compare: F,
    ) -> Option<Self::Item> {
        let mut best = self.next()?;
        while let Some(item) = self.next() {
            if compare(&best, &item).is_gt() {
                best = item;
            }
        }
        Some(best)
    }

    fn max_by_key<B: Ord, F: FnMut(&Self::Item) -> B>(self, mut key: F) -> Option<Self::Item> {
        Some(
            self.map(|item| (key(&item), item))
                .max_by(|a, b| {
                    check_pair(&a.0, &b.0);
                    B::cmp(&a.0, &b.0)
                })?
                .1,
        )
    }

    fn min_by_key<B: Ord, F: FnMut(&Self::Item) -> B>(self, mut key: F) -> Option<Self::Item> {
        Some(
            self.map(|item| (key(&item), item))
                .min_by(|a, b| {
                    check_pair(&a.0, &b.0);
                    B::cmp(&a.0, &b.0)
                })?
                .1,
        )
    }

    fn is_sorted(self) -> bool
    where
        Self::Item: PartialOrd,
    {
        self.is_sorted_by(|a, b| *a <= *b)
    }
    fn is_sorted_by_key<F: FnMut(Self::Item) -> K, K: PartialOrd>(self, key: F) -> bool {
        self.map(key).is_sorted()
    }
    fn is_sorted_by<F: FnMut(&Self::Item, &Self::Item) -> bool>(mut self, mut in_order: F) -> bool {
        let Some(mut previous) = self.next() else {
            return true;
        };
        while let Some(item) = self.next() {
            if !in_order(&previous, &item) {
                return false;
            }
            previous = item;
        }
        true
    }

    fn eq<I: IntoIterator>(mut self, other: I) -> bool
    where
        Self::Item: PartialEq<I::Item>,
    {
        let mut other = other.into_iter();
        if Self::IS_TRUSTED
            && <I::IntoIter>::IS_TRUSTED
            && (Self::SHOWS_PULLS
                || <I::IntoIter>::SHOWS_PULLS
                || !is_transparent::<(Self::Item, I::Item)>())
            && self.known_length() != other.known_length()
            && open_choice("whether `eq` looks at the items of iterators whose lengths differ")
        {
            return false;
        }
        loop {
            match (self.next(), other.next()) {
                (Some(a), Some(b)) if a == b => {}
                (None, None) => return true,
                _ => return false,
            }
        }
    }

    fn cmp<I: IntoIterator<Item = Self::Item>>(self, other: I) -> Ordering
    where
        Self::Item: Ord,
    {
        compare_items(self, other.into_iter(), |a, b| Some(Ord::cmp(&a, &b))).unwrap()
    }
    fn partial_cmp<I: IntoIterator>(self, other: I) -> Option<Ordering>
    where
        Self::Item: PartialOrd<I::Item>,
    {
        compare_items(self, other.into_iter(), |a, b| {
            PartialOrd::partial_cmp(&a, &b)
        })
    }

    fn ne<I: IntoIterator>(self, other: I) -> bool
    where
        Self::Item: PartialEq<I::Item>,
    {
        !Iterator::eq(self, other)
    }
    fn lt<I: IntoIterator>(self, other: I) -> bool
    where
        Self::Item: PartialOrd<I::Item>,
    {
        Iterator::partial_cmp(self, other).is_some_and(Ordering::is_lt)
    }
    fn le<I: IntoIterator>(self, other: I) -> bool
    where
        Self::Item: PartialOrd<I::Item>,
    {
        Iterator::partial_cmp(self, other).is_some_and(Ordering::is_le)
    }
    fn gt<I: IntoIterator>(self, other: I) -> bool
    where
        Self::Item: PartialOrd<I::Item>,
    {
        Iterator::partial_cmp(self, other).is_some_and(Ordering::is_gt)
    }
    fn ge<I: IntoIterator>(self, other: I) -> bool
    where
        Self::Item: PartialOrd<I::Item>,
    {
        Iterator::partial_cmp(self, other).is_some_and(Ordering::is_ge)
    }
}

/// Dictionary order: the first items that are not equal decide, and else the lengths do.
fn compare_items<A: Iterator, B: Iterator, F: FnMut(A::Item, B::Item) -> Option<Ordering>>(
    mut left: A,
    mut right: B,
    mut compare: F,
) -> Option<Ordering> {
    loop {
        match (left.next(), right.next()) {
            (Some(a), Some(b)) => {
                let order = compare(a, b)?;
                if order.is_ne() {
                    return Some(order);
                }
            }
            (Some(_), None) => return Some(Ordering::Greater),
            (None, Some(_)) => return Some(Ordering::Less),
            (None, None) => return Some(Ordering::Equal),
        }
    }
}
