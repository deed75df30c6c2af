pub fn apply(op: u8, a: u32, b: u32) -> Option<u32> {
    match op {
        0 => a.checked_add(b),
        1 => a.checked_sub(b),
        2 => Some(a ^ b),
        _ => None,
    }
}
