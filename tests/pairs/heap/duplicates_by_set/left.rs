pub fn has_duplicate(ids: [u32; 4]) -> bool {
    let mut seen = std::collections::HashSet::new();
    !ids.iter().all(|id| seen.insert(id))
}
