pub fn room(n: u8) -> usize {
    let mut items = Vec::with_capacity(9);
    items.push(n);
    items.capacity()
}
