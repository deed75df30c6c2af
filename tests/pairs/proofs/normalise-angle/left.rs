fn normalise(degrees: i32) -> i32 {
    let mut d = degrees;
    loop {
        if d >= 360 {
            d -= 360;
        } else if d < 0 {
            d += 360;
        } else {
            return d;
        }
    }
}
