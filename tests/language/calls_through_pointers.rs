// A `&mut` to a closure is a closure too, however it is passed on.
fn calls_through_pointers(start: u8) -> u8 {
    let mut total = start;
    let mut add = |step: u8| total = total.wrapping_add(step);
    twice(&mut add);
    twice(&mut &mut add);
    let mut borrowed = &mut add;
    let object: &mut dyn FnMut(u8) = &mut borrowed;
    twice(object);
    let boxed: Box<dyn FnMut(u8) + '_> = Box::new(&mut add);
    twice(boxed);
    total
}

fn twice(mut step: impl FnMut(u8)) {
    step(1);
    step(2);
}
