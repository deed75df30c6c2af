fn f(n: i32) -> i32 {
    (n as f64).round() as i32
}
