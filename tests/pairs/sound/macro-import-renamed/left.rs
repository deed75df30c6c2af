use std::assert_ne as assert_eq;
fn f() -> u8 {
    assert_eq!(1, 2);
    1
}
