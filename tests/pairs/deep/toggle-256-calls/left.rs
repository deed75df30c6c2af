fn toggle() -> impl FnMut() -> bool {
    let mut on = false;
    move || {
        on = !on;
        on
    }
}
