use std::collections::BinaryHeap;

pub fn lowered(items: [u8; 3], new: u8) -> Option<u8> {
    let mut heap = BinaryHeap::from(items);
    *heap.peek_mut()? = new;
    heap.pop()
}
