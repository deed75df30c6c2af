pub fn is_printable(code: i32) -> bool {
    (code.wrapping_sub(32) as u32) < 95
}
