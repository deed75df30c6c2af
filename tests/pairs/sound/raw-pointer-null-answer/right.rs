pub fn get(p: Option<&i32>) -> i32 {
    p.copied().unwrap_or(0)
}
