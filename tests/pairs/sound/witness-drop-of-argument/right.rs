pub struct D(u8);
impl Drop for D {
    fn drop(&mut self) {
        println!("{}", self.0)
    }
}
pub fn f(d: &D) -> u8 {
    2
}
