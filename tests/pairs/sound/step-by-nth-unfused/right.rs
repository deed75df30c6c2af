fn f() -> Vec<u8> {
    vec![]
}
