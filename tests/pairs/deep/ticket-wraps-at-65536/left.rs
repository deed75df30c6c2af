pub fn tickets() -> impl FnMut() -> u32 {
    let mut next = 0u32;
    move || {
        next = next.wrapping_add(1);
        u32::from(next)
    }
}
