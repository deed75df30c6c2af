fn f(x: f64) -> usize {
    format!("{x:.2}").len() + 1
}
