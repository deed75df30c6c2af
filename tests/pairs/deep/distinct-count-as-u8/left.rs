use std::collections::BTreeSet;
pub fn distinct(v: &[u32]) -> usize {
    let set: BTreeSet<u32> = v.iter().copied().collect();
    set.len()
}
