pub fn fits(name: &str) -> bool {
    name.chars().count() <= 3
}
