pub fn checksum(data: &[u8]) -> u8 {
    let mut sum = 0u16;
    for &b in data {
        sum += u16::from(b);
    }
    (sum % 251) as u8
}
