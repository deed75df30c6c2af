use std::cell::Cell;

pub fn transfer(start: u8, same: bool) -> u8 {
    let (a, b) = (Cell::new(start), Cell::new(0));
    let before = a.get();
    (if same { &a } else { &b }).set(1);
    before
}
