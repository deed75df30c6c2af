pub fn count(s: &str) -> usize {
    let mut c = 0;
    for ch in s.chars() {
        if ch == 'a' {
            c += 1;
        }
    }
    c
}
