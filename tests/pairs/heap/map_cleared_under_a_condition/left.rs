use std::collections::HashMap;

pub fn remaining(clear: bool) -> usize {
    let mut map = HashMap::new();
    map.insert(1, 2);
    if clear {
        map.clear();
    }
    map.len()
}
