fn is_square(n: u64) -> bool {
    (n as f64).sqrt().fract() == 0.0
}
