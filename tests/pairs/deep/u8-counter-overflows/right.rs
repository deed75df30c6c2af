pub fn f(v: &[u8]) -> usize {
    let mut c: u8 = 0;
    for &x in v {
        if x == b'a' {
            c += 1;
        }
    }
    c as usize
}
