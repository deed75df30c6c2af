use std::cmp::Ordering;

pub struct Score {
    pub points: u32,
    pub time: u16,
}

pub fn rank(a: &Score, b: &Score) -> Ordering {
    let key = |s: &Score| (std::cmp::Reverse(s.points), s.time);
    key(a).cmp(&key(b))
}
