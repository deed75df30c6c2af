fn sum_to(n: u8) -> u32 {
    let n = n as u32;
    n * (n + 1) / 2
}
