fn run(a: u8, b: u8) -> (u8, u8) {
    let tries = std::cell::Cell::new(0);
    let found = match (a, b) {
        (x, _) | (_, x)
            if {
                tries.set(tries.get() + 1);
                x % 2 == 1
            } =>
        {
            x
        }
        _ => 0,
    };
    (found, tries.get())
}
