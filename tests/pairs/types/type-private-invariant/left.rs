pub struct Percent {
    value: u8,
}
impl Percent {
    pub fn new(value: u8) -> Option<Self> {
        (value <= 100).then_some(Percent { value })
    }
    pub fn is_full(&self) -> bool {
        self.value >= 100
    }
}
