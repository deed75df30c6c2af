fn run(a: u8) -> (u8, u8, u8) {
    let mut count = a;
    let mut next = move || {
        count = count.wrapping_add(1);
        count
    };
    next();
    let mut copy = next;
    copy();
    let by_value = (0..3).map(|_| next()).last().unwrap();
    (by_value, copy(), call_twice(next) ^ next() ^ count)
}
fn call_twice(mut f: impl FnMut() -> u8) -> u8 {
    f();
    f()
}
