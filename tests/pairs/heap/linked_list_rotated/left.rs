use std::collections::LinkedList;

pub fn rotate(list: &mut LinkedList<u8>) {
    if let Some(item) = list.pop_front() {
        list.push_back(item);
    }
}
