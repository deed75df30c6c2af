fn f() -> Vec<u8> {
    let n = std::cell::Cell::new(0u8);
    let mut v = vec![1u8, 2];
    for x in v.splice(.., std::iter::once_with(|| n.get())) {
        n.set(n.get() + x)
    }
    v
}
