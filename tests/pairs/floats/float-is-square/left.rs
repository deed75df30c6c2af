fn is_square(n: u64) -> bool {
    let r = n.isqrt();
    r * r == n
}
