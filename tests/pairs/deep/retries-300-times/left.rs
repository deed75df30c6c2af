pub fn retry(mut attempt: impl FnMut() -> bool) -> bool {
    for _ in 0..300 {
        if attempt() {
            return true;
        }
    }
    false
}
