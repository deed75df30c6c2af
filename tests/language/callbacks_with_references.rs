fn run(
    items: &mut [i8],
    keep: &dyn Fn(&i8) -> bool,
    mut edit: impl FnMut(&mut i8, usize),
    last: fn() -> Option<u8>,
) -> Option<u8> {
    for (i, item) in items.iter_mut().enumerate() {
        if keep(item) {
            edit(item, i);
        }
    }
    last()
}
