use std::cmp::{max, min};

pub fn median(a: i64, b: i64, c: i64) -> i64 {
    max(min(a, b), min(max(a, b), c))
}
