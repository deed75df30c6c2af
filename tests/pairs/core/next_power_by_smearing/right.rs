pub fn capacity(n: u16) -> u16 {
    let mut v = n - 1;
    v |= v >> 1;
    v |= v >> 2;
    v |= v >> 4;
    v |= v >> 8;
    v + 1
}
