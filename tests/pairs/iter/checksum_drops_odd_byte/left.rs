pub fn checksum(data: [u8; 5]) -> u16 {
    data.chunks(2)
        .map(|c| u16::from_le_bytes([c[0], *c.get(1).unwrap_or(&0)]))
        .fold(0, u16::wrapping_add)
}
