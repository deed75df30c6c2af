pub struct S(u8);
impl S {
    pub fn m(&self) -> u8 {
        helper(self.0) / 2
    }
}
fn helper(x: u8) -> u8 {
    x
}
