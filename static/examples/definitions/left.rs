fn triple(x: i32) -> i32 {
    let mut total = x;
    total += x;
    total += x;
    total
}
