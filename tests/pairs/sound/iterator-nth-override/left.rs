fn f() -> Option<(usize, u8)> {
    I(0).enumerate().nth(2)
}
struct I(u8);
impl Iterator for I {
    type Item = u8;
    fn next(&mut self) -> Option<u8> {
        self.0 += 1;
        Some(self.0)
    }
    fn nth(&mut self, n: usize) -> Option<u8> {
        self.0 += n as u8;
        Some(self.0)
    }
}
