fn f(x: f64) -> usize {
    format!("{x:.3}").len()
}
