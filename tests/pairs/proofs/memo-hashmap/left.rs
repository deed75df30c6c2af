pub fn squarer() -> impl FnMut(u16) -> u32 {
    |x| x as u32 * x as u32
}
