pub fn f(p: m::P) -> u8 {
    1
}
mod m {
    pub struct P(u8);
}
