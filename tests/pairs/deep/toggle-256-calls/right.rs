fn toggle() -> impl FnMut() -> bool {
    let mut n = 0u8;
    move || {
        n += 1;
        n % 2 == 1
    }
}
