fn f() -> u8 {
    g()
}
mod m {
    pub fn g() -> u8 {
        1
    }
}
use m::*;
#[test]
fn g() -> u8 {
    2
}
