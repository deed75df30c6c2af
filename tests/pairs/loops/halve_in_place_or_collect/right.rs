pub fn halve(v: Vec<u32>) -> Vec<u32> {
    v.into_iter().map(|x| x >> 1).collect()
}
