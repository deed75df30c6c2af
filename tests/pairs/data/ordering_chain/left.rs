use std::cmp::Ordering;

pub struct Score {
    pub points: u32,
    pub time: u16,
}

pub fn rank(a: &Score, b: &Score) -> Ordering {
    b.points.cmp(&a.points).then_with(|| a.time.cmp(&b.time))
}
