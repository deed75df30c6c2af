pub fn retry(mut attempt: impl FnMut() -> bool) -> bool {
    for _ in 1..300 {
        if attempt() {
            return true;
        }
    }
    false
}
