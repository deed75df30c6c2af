fn mean(v: &[f64]) -> f64 {
    let mut total = 0.0;
    for i in 0..v.len() {
        total += v[i];
    }
    total / v.len() as f64
}
