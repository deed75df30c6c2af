pub fn align(size: u32) -> u32 {
    match size % 16 {
        0 => size,
        rest => size + (16 - rest),
    }
}
