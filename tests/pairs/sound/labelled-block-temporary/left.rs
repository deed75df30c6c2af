fn f() -> u64 {
    let c = Cell::new(0);
    {
        let _x = 'a: {
            if c.get() == 7 {
                break 'a &0;
            }
            &D(&c, 1).1
        };
        t(&c, 2);
    }
    c.get()
}
use std::cell::{Cell, RefCell};
struct D<'a>(&'a Cell<u64>, u64);
impl Drop for D<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() * 10 + self.1)
    }
}
impl D<'_> {
    fn v(&self) -> u64 {
        self.1
    }
    fn r(&self) -> Option<u64> {
        Some(self.1)
    }
}
fn t(c: &Cell<u64>, n: u64) -> u64 {
    c.set(c.get() * 10 + n);
    n
}
