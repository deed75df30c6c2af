pub fn checksum(data: [u8; 5]) -> u16 {
    data.chunks_exact(2)
        .map(|c| u16::from_le_bytes(c.try_into().unwrap()))
        .fold(0, u16::wrapping_add)
}
