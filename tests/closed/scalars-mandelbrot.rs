fn escape(re: f64, im: f64) -> u32 {
    let (mut x, mut y) = (0.0, 0.0);
    for step in 0..200 {
        if x * x + y * y > 4.0 {
            return step;
        }
        (x, y) = (x * x - y * y + re, 2.0 * x * y + im);
    }
    200
}

pub fn f() -> u64 {
    let mut total = 0;
    for row in 0..650 {
        for column in 0..600 {
            total += u64::from(escape(
                column as f64 / 200.0 - 2.0,
                row as f64 / 325.0 - 1.0,
            ));
        }
    }
    total
}
