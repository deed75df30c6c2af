pub fn bytes(n: u16) -> [u8; 2] {
    n.to_be_bytes()
}
