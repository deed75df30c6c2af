use std::cmp::Ordering;
use std::collections::BinaryHeap;
pub fn f(a: u8, b: u8) -> u8 {
    let mut h = BinaryHeap::new();
    h.push(Cost(a));
    h.push(Cost(b));
    h.pop().unwrap().0
}
#[derive(PartialEq, Eq, PartialOrd)]
struct Cost(u8);
impl Ord for Cost {
    fn cmp(&self, o: &Cost) -> Ordering {
        o.0.cmp(&self.0)
    }
}
