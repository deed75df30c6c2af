fn f(x: f64, g: impl Fn(f64) -> f64) -> f64 {
    g(x) / 10.0
}
