pub fn dot(a: [i16; 3], b: [i16; 3]) -> i64 {
    a.iter()
        .zip(&b)
        .map(|(&x, &y)| i64::from(x) * i64::from(y))
        .sum()
}
