pub fn decode(gray: u16) -> u16 {
    let mut value = gray;
    for shift in [8, 4, 2, 1] {
        value ^= value >> shift;
    }
    value
}
