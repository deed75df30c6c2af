pub fn last_zero(values: [u8; 5]) -> Option<usize> {
    values.iter().rev().position(|&v| v == 0)
}
