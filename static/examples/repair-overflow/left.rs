fn average(a: u8, b: u8) -> u8 {
    ((a as u16 + b as u16) / 2) as u8
}
