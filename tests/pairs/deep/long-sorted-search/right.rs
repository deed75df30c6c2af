pub fn has(v: &[i32], x: i32) -> bool {
    v.iter().take(40).any(|&y| y == x)
}
