pub fn mix(a: i16, b: i16) -> i16 {
    a.saturating_add(b)
}
