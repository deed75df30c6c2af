const HOURS: i32 = 24;

pub fn hour(offset: i32) -> u8 {
    ((offset % HOURS + HOURS) % HOURS) as u8
}
