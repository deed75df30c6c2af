use std::hash::{DefaultHasher, Hasher};

pub fn bucket(n: u32) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write_u64(n.into());
    hasher.finish() % 8
}
