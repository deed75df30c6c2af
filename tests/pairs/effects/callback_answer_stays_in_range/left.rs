pub fn widen(read: &dyn Fn() -> u8) -> u32 {
    u32::from(read()).min(255)
}
