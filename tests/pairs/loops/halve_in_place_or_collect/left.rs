pub fn halve(mut v: Vec<u32>) -> Vec<u32> {
    for x in v.iter_mut() {
        *x /= 2;
    }
    v
}
