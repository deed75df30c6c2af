fn f() -> u8 {
    g()
}
mod m {
    pub fn g() -> u8 {
        1
    }
}
use m::*;
macro_rules! def {
    () => {
        fn g() -> u8 {
            2
        }
    };
}
def!();
