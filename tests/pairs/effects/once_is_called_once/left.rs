pub fn later(x: u8) -> impl FnOnce() -> u8 {
    move || x
}
