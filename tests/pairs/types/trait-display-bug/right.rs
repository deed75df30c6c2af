use std::fmt;
pub struct Money {
    cents: u32,
}
impl Money {
    pub fn new(cents: u32) -> Self {
        Money { cents }
    }
}
impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.cents / 100, self.cents % 100)
    }
}
