use std::collections::HashMap;

pub fn lookup(key: i32) -> i32 {
    let map = HashMap::from([(1, 2)]);
    map.get(&key).copied().unwrap_or(0)
}
