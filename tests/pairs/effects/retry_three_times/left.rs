pub fn retry<F: FnMut(u32) -> Option<i32>>(mut attempt: F) -> Option<i32> {
    let mut n = 0;
    while n < 3 {
        if let Some(v) = attempt(n) {
            return Some(v);
        }
        n += 1;
    }
    None
}
