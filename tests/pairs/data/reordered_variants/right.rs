pub enum Level {
    High,
    Low,
}

pub fn code(level: Level) -> u8 {
    level as u8
}
