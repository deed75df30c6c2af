pub fn decode(mut gray: u16) -> u16 {
    let mut value = 0;
    while gray != 0 {
        value ^= gray;
        gray >>= 1;
    }
    value
}
