pub fn low_bits(x: u32, n: u32) -> u32 {
    assert!(n <= 32);
    x & ((1 << n) - 1)
}
