use std::cell::Cell;

pub fn transfer(start: u8, same: bool) -> u8 {
    let (a, b) = (Cell::new(start), Cell::new(0));
    let target = if same { &a } else { &b };
    target.set(1);
    a.get()
}
