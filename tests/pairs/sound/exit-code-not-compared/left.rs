pub fn f(x: u8) -> u8 {
    if x == 0 {
        exit(0)
    }
    x
}
unsafe extern "C" {
    safe fn exit(code: i32) -> !;
}
