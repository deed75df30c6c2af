use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Point {
    x: i32,
    y: i32,
}

pub fn f() -> u64 {
    let mut seed = 1u64;
    let mut here = Point { x: 0, y: 0 };
    let mut lit = HashSet::new();
    let mut first_visit = HashMap::new();
    let mut total = 0;
    for time in 0..260_000u64 {
        seed ^= seed << 13;
        seed ^= seed >> 7;
        seed ^= seed << 17;
        match seed % 4 {
            0 => here.x += 1,
            1 => here.x -= 1,
            2 => here.y += 1,
            _ => here.y -= 1,
        }
        if !lit.insert(here) {
            lit.remove(&here);
        }
        total += time - *first_visit.entry(here).or_insert(time);
    }
    total + lit.len() as u64
}
