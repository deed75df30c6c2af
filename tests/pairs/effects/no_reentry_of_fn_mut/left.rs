pub fn guarded(mut work: impl FnMut()) -> impl FnMut() -> bool {
    let mut busy = false;
    move || {
        if busy {
            return false;
        }
        busy = true;
        work();
        busy = false;
        true
    }
}
