pub fn f() -> u64 {
    1229
}
