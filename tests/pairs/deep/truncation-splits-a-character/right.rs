pub fn shorten(s: &str) -> &str {
    &s[..s.len().min(80)]
}
