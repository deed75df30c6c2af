//! How a map tells its keys apart, and the checks that this needs if the user has written it.

use crate::borrow::Borrow;
use crate::cmp::Ordering;
use crate::collections::map::{Hashed, Sorted};
use crate::hash::{BuildHasher, Hash, check_hasher, digest};
use crate::intrinsics::{
    fast_path, has_custom_borrow, has_custom_clone, has_custom_hash, has_custom_order, has_one_order,
    is_plain_key, open_choice, retype, seq_find, unspecified,
};
use crate::laws::{compares_keys, is_pure, is_total, try_search};

/// Finds a `Q` among keys of type `K`.
pub(crate) trait Lookup<K, Q = K> {
    /// The position of the key's entry, or else where it would go.
    fn locate<V>(entries: &[(K, V)], wanted: &Q) -> Result<usize, usize>;
    /// Before `wanted` is looked for.
    fn check<V>(entries: &[(K, V)], wanted: &Q);
}

impl<K: Borrow<Q>, Q: Ord> Lookup<K, Q> for Sorted {
    fn locate<V>(entries: &[(K, V)], wanted: &Q) -> Result<usize, usize> {
        let compare = |entry: &(K, V)| Q::cmp(<K as Borrow<Q>>::borrow(&entry.0), wanted);
        let is_lawful = !has_custom_order::<(K, &Q)>() && !has_custom_borrow::<K>() && !has_custom_clone::<K>();
        let start = if !is_lawful || fast_path() { entries.skip_far(compare) } else { 0 };
        for index in start..entries.len() {
            match compare(&entries[index]) {
                Ordering::Less => {}
                Ordering::Equal => return Ok(index),
                Ordering::Greater => return Err(index),
            }
        }
        Err(entries.len())
    }
    fn check<V>(entries: &[(K, V)], wanted: &Q) {
        if has_custom_borrow::<K>() {
            if !is_total(<K as Borrow<Q>>::borrow) && !entries.is_empty() {
                unspecified("which keys a search borrows");
            }
            try_search(&keys::<K, V, Q>(entries).items, &wanted);
        } else if has_custom_order::<Q>() {
            if !(has_one_order::<Q>() && compares_keys(<Q as Ord>::cmp)) {
                try_search(&keys::<K, V, Q>(entries).items, &wanted);
            }
        }
    }
}

fn keys<K: Borrow<Q>, V, Q>(entries: &[(K, V)]) -> Vec<&Q> {
    let keys = entries
        .iter()
        .map(|entry| <K as Borrow<Q>>::borrow(&entry.0));
    keys.collect()
}

impl<K: Borrow<Q> + Hash, Q: Eq + Hash, S: BuildHasher> Lookup<K, Q> for Hashed<S> {
    fn locate<V>(entries: &[(K, V)], wanted: &Q) -> Result<usize, usize> {
        let index = if is_plain_key::<K, Q>() {
            seq_find(entries, retype::<&Q, &K>(wanted))
        } else {
            scan::<K, V, Q>(entries, wanted)
        };
        if index < entries.len() {
            Ok(index)
        } else {
            Err(index)
        }
    }
    fn check<V>(entries: &[(K, V)], wanted: &Q) {
        check_hasher::<S, (K, &Q)>();
        if has_custom_hash::<(K, &Q)>() {
            check_hashes(entries, wanted);
        } else if has_custom_borrow::<K>() {
            check_hashes(entries, wanted);
        }
    }
}

/// As `seq_find`, for keys that only their own impls can tell apart.
fn scan<K: Borrow<Q>, V, Q: Eq + Hash>(entries: &[(K, V)], wanted: &Q) -> usize {
    for index in 0..entries.len() {
        let key = <K as Borrow<Q>>::borrow(&entries[index].0);
        if has_custom_hash::<Q>() {
            if digest(wanted) != digest(key) {
                continue;
            }
        }
        if *wanted == *key {
            return index;
        }
    }
    entries.len()
}

/// std compares `wanted` with each key that has its hash, and by chance with some of the others.
fn check_hashes<K: Borrow<Q> + Hash, V, Q: Eq + Hash>(entries: &[(K, V)], wanted: &Q) {
    if !is_pure(is_match::<K, Q>) {
        unspecified("how often a hash map hashes and compares its keys");
    }
    if entries.is_empty() {
        if !is_total(digest::<Q>) && open_choice("whether an empty map hashes a key") {
            digest(wanted);
        }
        return;
    }
    let compares_all =
        is_total(<Q as PartialEq>::eq) || open_choice("which keys a hash map compares");
    let mut matches = 0usize;
    for entry in entries {
        matches += is_match(&entry.0, wanted, compares_all) as usize;
    }
    if matches > 1 {
        unspecified("which key is found where `==` is not an equivalence");
    }
}

fn is_match<K: Borrow<Q> + Hash, Q: Eq + Hash>(key: &K, wanted: &Q, compares_all: bool) -> bool {
    let borrowed = <K as Borrow<Q>>::borrow(key);
    if digest(key) != digest(borrowed) {
        unspecified("what is found where a key and its borrowed form hash differently");
    }
    let collides = digest(borrowed) == digest(wanted);
    if !collides && !compares_all {
        return false;
    }
    let is_equal = *wanted == *borrowed;
    if is_equal != (*borrowed == *wanted) {
        unspecified("which key is found where `==` is not an equivalence");
    }
    if is_equal && !collides {
        unspecified("what is found where equal keys hash differently");
    }
    is_equal
}
