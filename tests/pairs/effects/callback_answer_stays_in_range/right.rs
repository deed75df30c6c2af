pub fn widen(read: &dyn Fn() -> u8) -> u32 {
    read() as u32
}
