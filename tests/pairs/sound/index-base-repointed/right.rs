pub fn f(a: [u8; 1], b: [u8; 1]) -> u8 {
    let mut p = &a;
    p[0]
}
