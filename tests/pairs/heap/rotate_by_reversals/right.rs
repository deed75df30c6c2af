use std::collections::VecDeque;

pub fn rotate(items: [u8; 5], by: usize) -> Vec<u8> {
    let mut queue = VecDeque::from(items);
    for _ in 0..by % 5 {
        let first = queue.pop_front().unwrap();
        queue.push_back(first);
    }
    queue.into_iter().collect()
}
