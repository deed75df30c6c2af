pub fn f(n: u32) -> u64 {
    let mut s = 0u64;
    for i in 0..n {
        s = s.wrapping_mul(31).wrapping_add(i as u64);
    }
    s
}
