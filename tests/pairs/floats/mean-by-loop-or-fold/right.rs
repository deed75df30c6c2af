fn mean(v: &[f64]) -> f64 {
    v.iter().fold(0.0, |total, x| x + total) / v.len() as f64
}
