pub fn retry<F>(attempt: F) -> Option<i32>
where
    F: FnMut(u32) -> Option<i32>,
{
    (0..3).find_map(attempt)
}
