use std::collections::BinaryHeap;

pub fn replaced(a: u8, b: u8, new: u8) -> Option<u8> {
    let mut heap = BinaryHeap::from([a, b]);
    *heap.peek_mut()? = new;
    heap.pop()
}
