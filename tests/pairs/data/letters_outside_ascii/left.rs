pub fn starts_name(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}
