pub fn factorial(n: u32) -> u32 {
    let mut p = 1u32;
    for i in 1..=n {
        p = p.wrapping_mul(i);
    }
    p
}
