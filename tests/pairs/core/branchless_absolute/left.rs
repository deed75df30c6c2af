pub fn magnitude(x: i32) -> i32 {
    x.abs()
}
