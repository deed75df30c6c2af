pub fn rotate(mut items: [u8; 5], by: usize) -> Vec<u8> {
    let by = by % items.len();
    items[..by].reverse();
    items[by..].reverse();
    items.reverse();
    items.into()
}
