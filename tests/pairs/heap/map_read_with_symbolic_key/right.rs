use std::collections::HashMap;

pub fn lookup(key: i32) -> i32 {
    let map: HashMap<i32, i32> = HashMap::new();
    *map.get(&key).unwrap_or(&0)
}
