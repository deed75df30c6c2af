pub fn prefix(mut values: [u32; 4]) -> [u32; 4] {
    for i in 1..values.len() {
        values[i] += values[i - 1];
    }
    values
}
