fn f() -> bool {
    true
}
