pub fn later(mut x: u8) -> impl FnOnce() -> u8 {
    move || std::mem::take(&mut x)
}
