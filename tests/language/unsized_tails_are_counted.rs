// An `Rc<RefCell<dyn Trait>>` shares its counts with the `Rc` that it was made from, and drops its value once.
use std::cell::RefCell;
use std::rc::{Rc, Weak};

fn f(x: u8) -> (usize, bool, u8) {
    let own = Rc::new(RefCell::new(Loud(x)));
    let object: Rc<RefCell<dyn Bump>> = own.clone();
    let weak: Weak<RefCell<dyn Bump>> = Rc::downgrade(&object);
    weak.upgrade().unwrap().borrow_mut().bump();
    let (count, value) = (Rc::strong_count(&own), own.borrow().0);
    drop(own);
    print!("one left;");
    drop(object);
    (count, weak.upgrade().is_none(), value)
}

trait Bump {
    fn bump(&mut self);
}

struct Loud(u8);

impl Bump for Loud {
    fn bump(&mut self) {
        self.0 ^= 1;
    }
}

impl Drop for Loud {
    fn drop(&mut self) {
        print!("drop {};", self.0);
    }
}
