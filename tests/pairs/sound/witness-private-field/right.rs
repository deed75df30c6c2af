pub fn f(p: m::P) -> u8 {
    2
}
mod m {
    pub struct P(u8);
}
