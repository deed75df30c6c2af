use std::collections::LinkedList;

pub fn rotate(list: &mut LinkedList<u8>) {
    if let Some(item) = list.pop_back() {
        list.push_front(item);
    }
}
