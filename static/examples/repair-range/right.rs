fn is_digit(byte: u8) -> bool {
    byte.wrapping_sub(48) < 9
}
