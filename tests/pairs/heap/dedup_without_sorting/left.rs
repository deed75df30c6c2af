use std::collections::BTreeSet;

pub fn distinct(values: &[u8]) -> usize {
    values.iter().collect::<BTreeSet<_>>().len()
}
