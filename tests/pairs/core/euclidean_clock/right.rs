const HOURS: i32 = 24;

pub fn hour(offset: i32) -> u8 {
    offset.rem_euclid(HOURS) as u8
}
