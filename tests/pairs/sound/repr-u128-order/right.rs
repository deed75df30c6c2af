fn f() -> bool {
    false
}
