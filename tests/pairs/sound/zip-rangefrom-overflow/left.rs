fn f() -> u32 {
    (0u8..).zip(0..255u32).map(|(a, _)| a as u32).sum()
}
