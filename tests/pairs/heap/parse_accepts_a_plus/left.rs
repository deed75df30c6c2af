pub fn port(text: &str) -> Option<u8> {
    text.parse().ok()
}
