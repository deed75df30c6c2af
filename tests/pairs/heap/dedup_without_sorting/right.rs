pub fn distinct(values: &[u8]) -> usize {
    let mut values = values.to_vec();
    values.dedup();
    values.len()
}
