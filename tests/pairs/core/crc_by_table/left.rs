pub fn crc(state: u8, byte: u8) -> u8 {
    let mut crc = state ^ byte;
    for _ in 0..8 {
        crc = if crc & 0x80 != 0 {
            (crc << 1) ^ 7
        } else {
            crc << 1
        };
    }
    crc
}
