fn total(v: &[u32], name: &str) -> usize {
    name.len() + v.iter().filter(|&&x| x > 0).count()
}
