pub fn zigzag(n: i32) -> u32 {
    if n >= 0 {
        2 * n as u32
    } else {
        2 * (n.unsigned_abs() - 1) + 1
    }
}
