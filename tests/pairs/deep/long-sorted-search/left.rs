pub fn has(v: &[i32], x: i32) -> bool {
    v.iter().any(|&y| y == x)
}
