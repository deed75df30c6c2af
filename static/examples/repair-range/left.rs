fn is_digit(byte: u8) -> bool {
    byte >= 48 && byte <= 57
}
