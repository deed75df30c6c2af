pub enum Level {
    Low,
    High,
}

pub fn code(level: Level) -> u8 {
    level as u8
}
