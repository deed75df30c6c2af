use std::cell::RefCell;
use std::rc::Rc;
fn f() -> bool {
    let a = Rc::new(RefCell::new(1u8));
    let b = a.clone();
    let _g = a.borrow_mut();
    a == b
}
