pub fn purge(values: &mut Vec<i32>) {
    values.retain(|&v| v >= 0);
}
