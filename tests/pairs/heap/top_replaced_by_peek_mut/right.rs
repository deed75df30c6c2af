use std::collections::BinaryHeap;

pub fn replaced(a: u8, b: u8, new: u8) -> Option<u8> {
    let mut heap = BinaryHeap::from([a, b]);
    heap.pop();
    heap.push(new);
    heap.pop()
}
