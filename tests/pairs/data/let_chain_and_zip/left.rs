pub fn span(start: Option<u32>, end: Option<u32>) -> Option<u32> {
    if let Some(s) = start
        && let Some(e) = end
        && s <= e
    {
        Some(e - s)
    } else {
        None
    }
}
