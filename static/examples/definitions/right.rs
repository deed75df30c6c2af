fn triple(x: i32) -> i32 {
    let double = 2 * x;
    double + x
}
