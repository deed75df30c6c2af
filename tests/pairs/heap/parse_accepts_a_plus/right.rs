pub fn port(text: &str) -> Option<u8> {
    if text.is_empty() {
        return None;
    }
    text.chars().try_fold(0u8, |n, c| {
        n.checked_mul(10)?.checked_add(c.to_digit(10)? as u8)
    })
}
