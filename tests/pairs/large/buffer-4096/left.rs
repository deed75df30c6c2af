pub fn f(x: u8) -> u8 {
    let mut b = [0u8; 4096];
    b[0] = x;
    b[0]
}
