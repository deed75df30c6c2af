pub fn both(mut first: impl FnMut() -> u8, mut second: impl FnMut() -> u8) -> (u8, u8) {
    let b = second();
    (first(), b)
}
