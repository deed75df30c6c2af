pub fn flip(x: u32) -> u32 {
    u32::from_be_bytes(x.to_le_bytes())
}
