pub trait Counter {
    fn inc(&mut self);
    fn get(&self) -> i64;
}
pub fn make() -> Box<dyn Counter> {
    Box::new(Up(0))
}
struct Up(i64);
impl Counter for Up {
    fn inc(&mut self) {
        self.0 = self.0.wrapping_add(1)
    }
    fn get(&self) -> i64 {
        self.0
    }
}
