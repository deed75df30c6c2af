pub fn guarded(mut work: impl FnMut()) -> impl FnMut() -> bool {
    move || {
        work();
        true
    }
}
