pub fn dot(a: [i16; 3], b: [i16; 3]) -> i64 {
    let mut total = 0;
    for i in 0..3 {
        total += a[i] as i64 * b[i] as i64;
    }
    total
}
