use std::cell::{Cell, RefCell};

// A repeated constant is a new value in each element, and a repeated reference is one value.
fn repeated_cells(a: u8) -> [u8; 4] {
    const EMPTY: Cell<u8> = Cell::new(0);
    let (named, inline) = ([EMPTY; 2], [const { RefCell::new(0u8) }; 2]);
    let cloned = vec![Cell::new(0u8); 2];
    let one = Cell::new(0u8);
    let shared = [&one; 2];
    named[0].set(a);
    *inline[0].borrow_mut() = a;
    cloned[0].set(a);
    shared[0].set(a);
    let second = *inline[1].borrow();
    [named[1].get(), second, cloned[1].get(), shared[1].get()]
}
