pub fn count(s: &str) -> usize {
    s.chars().filter(|&c| c == 'a').count()
}
