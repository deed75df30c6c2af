pub fn last_zero(values: [u8; 5]) -> Option<usize> {
    values.iter().rposition(|&v| v == 0)
}
