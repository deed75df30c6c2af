#![forbid(unsafe_code)]
pub fn f() -> u8 {
    1
}
