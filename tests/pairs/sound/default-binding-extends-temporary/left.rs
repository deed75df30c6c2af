use std::cell::RefCell;
fn f() -> u8 {
    let r = RefCell::new(1u8);
    let p = Some(1u8);
    let (Some(a), _) = (&p, r.borrow()) else {
        return 0;
    };
    *r.borrow_mut() += a;
    r.into_inner()
}
