pub trait Counter {
    fn inc(&mut self);
    fn get(&self) -> i64;
}
pub fn make() -> Box<dyn Counter> {
    Box::new(Down(0))
}
struct Down(i64);
impl Counter for Down {
    fn inc(&mut self) {
        self.0 = self.0.wrapping_sub(1)
    }
    fn get(&self) -> i64 {
        self.0.wrapping_neg()
    }
}
