pub fn f() -> u64 {
    let mut seed = 42u64;
    let mut numbers: Vec<u32> = (0..400_000)
        .map(|_| {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (seed >> 44) as u32
        })
        .collect();
    numbers.sort_unstable();
    numbers.dedup();
    let found = (0..50_000)
        .filter(|n| numbers.binary_search(&(n * 20)).is_ok())
        .count();
    u64::from(numbers[numbers.len() / 2]) * 100_000 + found as u64
}
