pub fn greatest(v: &[i32]) -> usize {
    if v.is_empty() {
        return 0;
    }
    let (mut b, mut m) = (0, v[0]);
    for i in 1..v.len() {
        if v[i] > m {
            b = i;
            m = v[i];
        }
    }
    b
}
