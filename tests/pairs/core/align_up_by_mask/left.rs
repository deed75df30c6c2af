pub fn align(size: u32) -> u32 {
    (size + 15) & !15
}
