pub fn checksum(data: &[u8]) -> u8 {
    let mut sum = 0u64;
    for &b in data {
        sum += u64::from(b);
    }
    (sum % 251) as u8
}
