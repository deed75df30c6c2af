use std::collections::BTreeMap;

pub fn top_count(votes: [u8; 4]) -> usize {
    let mut counts = BTreeMap::new();
    for vote in votes {
        *counts.entry(vote).or_insert(0) += 1;
    }
    counts.into_values().max().unwrap_or_default()
}
