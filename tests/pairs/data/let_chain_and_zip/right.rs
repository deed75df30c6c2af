pub fn span(start: Option<u32>, end: Option<u32>) -> Option<u32> {
    start.zip(end).and_then(|(s, e)| e.checked_sub(s))
}
