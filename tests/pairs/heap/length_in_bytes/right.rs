pub fn fits(name: &str) -> bool {
    name.len() <= 3
}
