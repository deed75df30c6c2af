//! Sorting.

use crate::cmp::Ordering;
use crate::intrinsics::{
    are_alike, drops_visibly, fast_path, has_custom_order, is_transparent, may_be_zero_sized, open_choice, retype,
    seq_append, seq_empty, seq_push, unspecified, write,
};
use crate::laws::{SHORT_SORT, check_comparator, check_items, check_key, is_total};

/// std returns at once from a sort of zero-sized items, but does not promise to. Nor is the size always known here.
fn skips_sort() -> bool {
    open_choice("whether zero-sized items are compared in a sort")
}

/// How many items of a long slice are sorted at a time before any are merged.
const FIRST_RUN: usize = 4;

/// Of equal items, those of `front` come first.
fn merged<T, F: FnMut(&T, &T) -> bool>(front: &[&T], back: &[&T], mut precedes: F) -> [&T] {
    let (mut all, mut left, mut right) = (seq_empty(), 0, 0);
    loop {
        if precedes(back[right], front[left]) {
            all = seq_push(all, back[right]);
            right += 1;
            if right == back.len() {
                return seq_append(all, *front.after(left));
            }
        } else {
            all = seq_push(all, front[left]);
            left += 1;
            if left == front.len() {
                return seq_append(all, *back.after(right));
            }
        }
    }
}

impl<T> [T] {
    pub fn sort(&mut self)
    where
        T: Ord,
    {
        if may_be_zero_sized::<T>() && skips_sort() {
            return;
        }
        check_items(&*self);
        self.stable_sort(|a, b| *a < *b, !has_custom_order::<T>());
    }
    pub fn sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        if may_be_zero_sized::<T>() && skips_sort() {
            return;
        }
        check_comparator(&*self, compare);
        self.stable_sort(|a, b| compare(a, b).is_lt(), false);
    }
    pub fn sort_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        if may_be_zero_sized::<T>() && skips_sort() {
            return;
        }
        check_key(&*self, key);
        let is_lawful = is_total(key) && !has_custom_order::<K>() && !drops_visibly::<K>();
        self.stable_sort(|a, b| key(a) < key(b), is_lawful);
    }

    pub fn sort_by_cached_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        if self.len() < 2 {
            return;
        }
        check_key(&*self, key);
        let mut keyed: Vec<(K, T)> = self.iter().map(|item| (key(item), *item)).collect();
        keyed.stable_sort(|a, b| a.0 < b.0, !has_custom_order::<K>());
        for index in 0..self.len() {
            self[index] = keyed[index].1;
        }
    }

    pub fn sort_unstable(&mut self)
    where
        T: Ord,
    {
        if is_transparent::<T>() {
            self.sort();
        } else {
            if may_be_zero_sized::<T>() && skips_sort() {
                return;
            }
            check_items(&*self);
            self.unstable_sort(|a, b| T::cmp(a, b));
        }
    }
    pub fn sort_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        if may_be_zero_sized::<T>() && skips_sort() {
            return;
        }
        check_key(&*self, key);
        self.unstable_sort(|a, b| K::cmp(&key(a), &key(b)));
    }
    pub fn sort_unstable_by<F: FnMut(&T, &T) -> Ordering>(&mut self, compare: F) {
        if may_be_zero_sized::<T>() && skips_sort() {
            return;
        }
        check_comparator(&*self, compare);
        self.unstable_sort(compare);
    }
    fn unstable_sort<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        let precedes = |a: &T, b: &T| match compare(a, b) {
            Ordering::Less => true,
            // Whatever order is wanted, items that are alike need not pass each other to reach it.
            Ordering::Equal => {
                !are_alike(a, b) && open_choice("the order of equal items after an unstable sort")
            }
            Ordering::Greater => false,
        };
        self.stable_sort(precedes, false);
    }

    pub fn select_nth_unstable(&mut self, index: usize) -> (&mut [T], &mut T, &mut [T])
    where
        T: Ord,
    {
        self.sort_unstable();
        self.shuffle_around(index)
    }
    pub fn select_nth_unstable_by<F: FnMut(&T, &T) -> Ordering>(
        &mut self,
        index: usize,
        compare: F,
    ) -> (&mut [T], &mut T, &mut [T]) {
        self.sort_unstable_by(compare);
        self.shuffle_around(index)
    }
    pub fn select_nth_unstable_by_key<K: Ord, F: FnMut(&T) -> K>(
        &mut self,
        index: usize,
        key: F,
    ) -> (&mut [T], &mut T, &mut [T]) {
        self.sort_unstable_by_key(key);
        self.shuffle_around(index)
    }
    fn shuffle_around(&mut self, index: usize) -> (&mut [T], &mut T, &mut [T]) {
        assert!(
            index < self.len(),
            "partition_at_index index greater than length of slice"
        );
        for last in 1..self.len() {
            let mut at = last;
            while at > 0
                && at != index
                && at - 1 != index
                && open_choice("the order on either side of a selected item")
            {
                self.swap(at, at - 1);
                at -= 1;
            }
        }
        (&mut self[..index], &mut self[index], &mut self[index + 1..])
    }
    /// If `precedes` is known to be a lawful order, all stable sorts do the same.
    fn stable_sort<F: FnMut(&T, &T) -> bool>(&mut self, precedes: F, is_lawful: bool) {
        if is_lawful && !fast_path() || self.len() <= SHORT_SORT {
            self.insertion_sort(precedes);
        } else {
            write(self, self.merge_sorted(precedes));
        }
    }
    /// Merges two runs as soon as they are equally long, so that their items are still in the processor's cache.
    fn merge_sorted<F: FnMut(&T, &T) -> bool>(&self, precedes: F) -> [T] {
        let mut rest = retype::<&[T], &[&T]>(self);
        let mut runs: Vec<[&T]> = Vec::new();
        loop {
            let mut run = *rest.before(FIRST_RUN.min(rest.len()));
            rest = rest.after(run.len());
            run.insertion_sort(|a, b| precedes(*a, *b));
            while let Some(earlier) = runs.pop_if(|earlier| rest.is_empty() || earlier.len() == run.len()) {
                run = merged(&earlier, &run, precedes);
            }
            if rest.is_empty() {
                return retype(run);
            }
            runs.push(run);
        }
    }
    fn insertion_sort<F: FnMut(&T, &T) -> bool>(&mut self, mut precedes: F) {
        for last in 1..self.len() {
            let mut index = last;
            while index > 0 && precedes(&self[index], &self[index - 1]) {
                self.swap(index, index - 1);
                index -= 1;
            }
        }
    }

    pub fn is_sorted(&self) -> bool
    where
        T: PartialOrd,
    {
        // std takes a long slice in blocks, and compares to the end of each.
        if has_custom_order::<T>() {
            if !is_total(<T as PartialOrd>::le) && self.len() > 32 {
                unspecified("how far `is_sorted` compares in a long slice");
            }
        }
        self.is_sorted_by(|a, b| *a <= *b)
    }
    pub fn is_sorted_by_key<F: FnMut(&T) -> K, K: PartialOrd>(&self, key: F) -> bool {
        self.iter().is_sorted_by_key(key)
    }
    pub fn is_sorted_by<F: FnMut(&T, &T) -> bool>(&self, mut in_order: F) -> bool {
        for index in 1..self.len() {
            if !in_order(&self[index - 1], &self[index]) {
                return false;
            }
        }
        true
    }
}
