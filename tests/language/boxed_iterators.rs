fn run(items: &[u8], reversed: bool) -> Vec<u8> {
    let walk: Box<dyn Iterator<Item = u8>> =
        if reversed { Box::new(evens(items).rev()) } else { Box::new(evens(items)) };
    walk.skip(1).collect()
}
fn evens(items: &[u8]) -> impl DoubleEndedIterator<Item = u8> + '_ {
    items.iter().copied().filter(|n| n % 2 == 0)
}
