pub fn toggle() -> impl FnMut() -> bool {
    let mut calls = 0u8;
    move || {
        calls = calls.wrapping_add(1);
        calls % 2 == 1
    }
}
