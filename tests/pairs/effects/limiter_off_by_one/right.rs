pub fn limiter(limit: u8) -> Box<dyn FnMut() -> bool> {
    let mut used = 0u8;
    Box::new(move || {
        let allowed = used <= limit && limit > 0;
        used = used.saturating_add(1);
        allowed
    })
}
