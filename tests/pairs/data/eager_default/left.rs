pub fn share(fixed: Option<u32>, total: u32, people: u32) -> u32 {
    fixed.unwrap_or_else(|| total / people)
}
