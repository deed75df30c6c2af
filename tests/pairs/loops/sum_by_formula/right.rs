pub fn triangle(n: u8) -> u32 {
    let n = u32::from(n);
    n * (n + 1) / 2
}
