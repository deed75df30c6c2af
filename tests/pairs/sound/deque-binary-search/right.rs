fn f() -> usize {
    1
}
