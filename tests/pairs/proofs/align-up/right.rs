/// `align` is a power of two.
fn align_up(n: usize, align: usize) -> usize {
    assert!(align.is_power_of_two() && n < 1 << 62 && align < 1 << 62);
    (n + align - 1) & !(align - 1)
}
