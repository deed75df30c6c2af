fn run(mut items: [u8; 3]) -> [u8; 3] {
    items[0] ^= 1;
    let mut step = || {
        if let [first, .., 0] = items[..] {
            items[1] = first;
        }
    };
    step();
    items
}
