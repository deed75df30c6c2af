fn rob(v: &[u32]) -> u64 {
    v.iter()
        .fold((0u64, 0u64), |(a, b), &x| (b, b.max(a + x as u64)))
        .1
}
