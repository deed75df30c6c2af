pub fn limiter(limit: u8) -> Box<dyn FnMut() -> bool> {
    let mut left = limit;
    Box::new(move || {
        let allowed = left > 0;
        left = left.saturating_sub(1);
        allowed
    })
}
