fn f() -> Option<(usize, u8)> {
    Some((2, 3))
}
