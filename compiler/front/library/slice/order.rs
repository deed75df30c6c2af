//! Sorting, and searching what is sorted.

use crate::cmp::Ordering;
use crate::intrinsics::{has_custom_order, is_transparent, may_be_zero_sized, open_choice, unspecified};
use crate::laws::{check_comparator, check_items, check_key, is_total};

/// std returns at once from a sort of zero-sized items, but does not promise to. Nor is the size always known here.
fn skips_sort() -> bool {
    open_choice("whether zero-sized items are compared in a sort")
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
        self.insertion_sort(|a, b| *a < *b);
    }
    pub fn sort_by<F: FnMut(&T, &T) -> Ordering>(&mut self, mut compare: F) {
        if may_be_zero_sized::<T>() && skips_sort() {
            return;
        }
        check_comparator(&*self, compare);
        self.insertion_sort(|a, b| compare(a, b).is_lt());
    }
    pub fn sort_by_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        if may_be_zero_sized::<T>() && skips_sort() {
            return;
        }
        check_key(&*self, key);
        self.insertion_sort(|a, b| key(a) < key(b));
    }

    pub fn sort_by_cached_key<K: Ord, F: FnMut(&T) -> K>(&mut self, mut key: F) {
        if self.len() < 2 {
            return;
        }
        check_key(&*self, key);
        let mut keyed: Vec<(K, T)> = self.iter().map(|item| (key(item), *item)).collect();
        keyed.insertion_sort(|a, b| a.0 < b.0);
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
        self.insertion_sort(|a, b| match compare(a, b) {
            Ordering::Less => true,
            Ordering::Equal => open_choice("the order of equal items after an unstable sort"),
            Ordering::Greater => false,
        });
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
        match self.binary_search_by(|item| {
            if test(item) {
                Ordering::Less
            } else {
                Ordering::Greater
            }
        }) {
            Ok(index) | Err(index) => index,
        }
    }

    /// A scan and a bisection agree exactly where std promises one answer.
    pub fn binary_search_by<F: FnMut(&T) -> Ordering>(
        &self,
        mut compare: F,
    ) -> Result<usize, usize> {
        if self.is_empty() {
            return Err(0);
        }
        let mut base = 0;
        if open_choice("what a binary search finds among equal or unsorted items") {
            while base + 1 < self.len() && compare(&self[base]).is_lt() {
                base += 1;
            }
        } else {
            let mut size = self.len();
            while size > 1 {
                let half = size / 2;
                if compare(&self[base + half]).is_le() {
                    base += half;
                }
                size -= half;
            }
        }
        match compare(&self[base]) {
            Ordering::Less => Err(base + 1),
            Ordering::Equal => Ok(base),
            Ordering::Greater => Err(base),
        }
    }
}
