pub fn bytes(n: u16) -> [u8; 2] {
    unsafe { std::mem::transmute(n) }
}
