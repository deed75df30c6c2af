pub fn is_printable(code: i32) -> bool {
    (32..127).contains(&code)
}
