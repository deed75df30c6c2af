pub fn adjust(x: u8, gain: u8) -> u8 {
    x.saturating_mul(gain).saturating_add(1)
}
