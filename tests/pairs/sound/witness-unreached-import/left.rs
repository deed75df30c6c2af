use serde::Serialize;
pub fn f() -> u8 {
    1
}
