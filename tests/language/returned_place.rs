fn run(items: &mut [u8; 3], i: usize) -> Option<&mut u8> {
    items.get_mut(i)
}
