pub fn is_odd(n: i64) -> bool {
    n & 1 == 1
}
