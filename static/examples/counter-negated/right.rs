pub struct Counter {
    neg: i64,
}
impl Counter {
    pub fn new() -> Self {
        Counter { neg: 0 }
    }
    pub fn inc(&mut self) {
        self.neg = self.neg.wrapping_sub(1);
    }
    pub fn get(&self) -> i64 {
        self.neg.wrapping_neg()
    }
}
