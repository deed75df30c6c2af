use std::cell::RefCell;
use std::fmt::Write;
fn f() -> u8 {
    let c = RefCell::new(1u8);
    let mut s = String::new();
    if let Ok(()) = write!(s, "{}", c.borrow()) {
        *c.borrow_mut() += 1;
    }
    c.into_inner()
}
