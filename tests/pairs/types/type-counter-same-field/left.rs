pub struct Counter {
    n: i64,
}
impl Counter {
    pub fn new() -> Self {
        Counter { n: 0 }
    }
    pub fn inc(&mut self) {
        self.n = self.n.wrapping_add(1);
    }
    pub fn get(&self) -> i64 {
        self.n
    }
}
