pub fn triangle(n: u8) -> u32 {
    (1..=n as u32).sum()
}
