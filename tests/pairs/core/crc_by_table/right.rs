pub fn crc(state: u8, byte: u8) -> u8 {
    TABLE[usize::from(state ^ byte)]
}

static TABLE: [u8; 256] = table();

const fn table() -> [u8; 256] {
    let mut table = [0; 256];
    let mut i = 0;
    while i < 256 {
        let mut crc = i as u8;
        let mut round = 0;
        while round < 8 {
            crc = (crc << 1) ^ ((crc >> 7) * 7);
            round += 1;
        }
        table[i] = crc;
        i += 1;
    }
    table
}
