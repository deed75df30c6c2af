pub fn rot13(c: char) -> char {
    if !c.is_ascii_alphabetic() {
        return c;
    }
    let base = if c.is_ascii_lowercase() { b'a' } else { b'A' };
    char::from((c as u8 - base + 13) % 26 + base)
}
