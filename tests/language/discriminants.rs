#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(i16)]
enum Level {
    High = 300,
    Higher,
    Low = -2,
    Lower = BASE - 1,
    Last,
}
const BASE: i16 = -10;
fn run(a: Level, b: Level) -> (i32, u8, bool, std::cmp::Ordering, Level) {
    (a as i32, b as u8, a < b, a.cmp(&b), a.max(b))
}
