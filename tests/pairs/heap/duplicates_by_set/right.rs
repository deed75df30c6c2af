pub fn has_duplicate(ids: [u32; 4]) -> bool {
    (0..4).any(|i| ids[..i].contains(&ids[i]))
}
