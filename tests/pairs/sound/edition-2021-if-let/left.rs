use std::cell::RefCell;
pub fn f(x: Option<u8>) -> u8 {
    let c = RefCell::new(x);
    let seen = *c.borrow();
    if let Some(v) = seen {
        return v;
    } else {
        *c.borrow_mut() = Some(0)
    }
    0
}
extern "C" {
    fn unused();
} // only edition 2021 accepts this block
