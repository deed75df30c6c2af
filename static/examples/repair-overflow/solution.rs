fn average(a: u8, b: u8) -> u8 {
    a / 2 + b / 2 + (a % 2) * (b % 2)
}
