//! The checks that a sort or a collection makes before it relies on the user's comparisons.
//!
//! std does not say which of `cmp`, `partial_cmp` and `<` it calls, on which items, or how often. That
//! cannot matter if they have no effects, return, and agree on one order. For derived impls and for
//! comparisons of keys the compiler can tell, and nothing is left of a check. Other code is tried on the
//! items at hand, and if it fails, what follows is unspecified.

use crate::cmp::Ordering;
use crate::intrinsics::{has_custom_order, has_one_order, open_choice, unspecified};

// The compiler answers these five once it has the whole program.

/// Whether calling the function changes nothing, and reads nothing that could change.
pub(crate) fn is_pure<F>(function: F) -> bool {
    false
}
/// Whether it is pure and always returns.
pub(crate) fn is_total<F>(function: F) -> bool {
    false
}
/// Whether it is pure, and always returns or panics. The order of several calls then cannot matter.
pub(crate) fn always_ends<F>(function: F) -> bool {
    false
}
/// Whether it is pure and compares the same keys of its two arguments.
pub(crate) fn compares_keys<F>(function: F) -> bool {
    false
}
/// Whether it is pure, and no tie-break in it may panic or loop.
pub(crate) fn breaks_ties_safely<F>(function: F) -> bool {
    false
}

/// Up to this many items std makes the same comparisons as our insertion sort.
pub(crate) const SHORT_SORT: usize = 20;

/// Before the items are sorted by `compare`.
pub(crate) fn check_comparator<T, F: FnMut(&T, &T) -> Ordering>(items: &[T], mut compare: F) {
    if !compares_keys(compare) && items.len() > 1 {
        if !is_pure(compare) || !is_total(compare) && items.len() > SHORT_SORT {
            unspecified("how often and in what order a sort calls its comparator");
        } else if is_total(compare) || open_choice("which pairs of items a sort compares") {
            check_all(items, |a, b| compare(a, b).is_lt());
        }
    }
}

/// Before the items are sorted by `key`. Every sort needs each key, so one that panics does so in std too.
pub(crate) fn check_key<T, K: Ord, F: FnMut(&T) -> K>(items: &[T], key: F) {
    if !is_pure(key) && items.len() > 1 {
        unspecified("how often and in what order a sort computes its keys");
    }
    if has_custom_order::<K>() {
        if !(has_one_order::<K>() && compares_keys(<K as Ord>::cmp)) && items.len() > 1 {
            check_items(&items.iter().map(key).collect::<Vec<K>>().items);
        }
    }
}

/// Before the items are compared with each other by `Ord`.
pub(crate) fn check_items<T: Ord>(items: &[T]) {
    if has_custom_order::<T>() {
        if !(has_one_order::<T>() && compares_keys(<T as Ord>::cmp)) && items.len() > 1 {
            if is_total(precedes::<T>) {
                check_all(items, precedes::<T>);
            } else {
                unspecified("which comparisons of `Ord` and `PartialOrd` are made");
            }
        }
    }
}

/// Before two values are compared by `Ord`.
pub(crate) fn check_pair<T: Ord>(a: &T, b: &T) {
    if has_custom_order::<T>() {
        if !(has_one_order::<T>() && compares_keys(<T as Ord>::cmp)) {
            check_items([a, b].as_slice());
        }
    }
}

/// Before an item joins those of a heap, which need not compare it with the ones that it ties with.
pub(crate) fn check_heap<T: Ord>(sorted: &[T], item: &T) {
    if has_custom_order::<T>() {
        if !(has_one_order::<T>() && compares_keys(<T as Ord>::cmp)) {
            try_search(sorted, item);
        } else if !breaks_ties_safely(<T as Ord>::cmp) && sorted.len() > 1 {
            unspecified("which pairs of items a heap compares");
        }
    }
}

/// Before `wanted` is looked for among items that are in an order of which nothing is known.
pub(crate) fn try_search<T: Ord>(sorted: &[T], wanted: &T) {
    if is_total(precedes::<T>) {
        place(sorted, wanted, precedes::<T>);
    } else if !sorted.is_empty() {
        unspecified("which comparisons of `Ord` and `PartialOrd` are made");
    }
}

/// `a < b`, if every way to ask agrees.
fn precedes<T: Ord>(a: &T, b: &T) -> bool {
    let order = T::cmp(a, b);
    let agree = T::partial_cmp(a, b) == Some(order)
        && T::cmp(b, a) == order.reverse()
        && T::lt(a, b) == order.is_lt()
        && T::le(a, b) == order.is_le()
        && T::gt(a, b) == order.is_gt()
        && T::ge(a, b) == order.is_ge();
    if !agree {
        unspecified("which of `Ord` and `PartialOrd` is used where they disagree");
    }
    order.is_lt()
}

fn check_all<T, F: FnMut(&T, &T) -> bool>(items: &[T], precedes: F) {
    let mut sorted: Vec<T> = Vec::new();
    for item in items {
        sorted.insert(place(&sorted.items, item, precedes), *item);
    }
}

/// How many of the items come before `wanted`. It must compare with each as that place implies.
fn place<T, F: FnMut(&T, &T) -> bool>(sorted: &[T], wanted: &T, precedes: F) -> usize {
    let mut count = 0;
    let mut previous = Ordering::Less;
    for index in 0..sorted.len() {
        let order = order_by(&sorted[index], wanted, precedes);
        let fits = index == 0
            || match order_by(&sorted[index - 1], &sorted[index], precedes) {
                Ordering::Less => previous.is_lt() || order.is_gt(),
                Ordering::Equal => previous == order,
                Ordering::Greater => false,
            };
        if !fits {
            unspecified("what comes of an order that is not total");
        }
        count += order.is_lt() as usize;
        previous = order;
    }
    count
}

fn order_by<T, F: FnMut(&T, &T) -> bool>(a: &T, b: &T, mut precedes: F) -> Ordering {
    let (is_less, is_greater) = (precedes(a, b), precedes(b, a));
    if is_less && is_greater {
        unspecified("what comes of an order that is not total");
    }
    Ord::cmp(&is_greater, &is_less)
}
