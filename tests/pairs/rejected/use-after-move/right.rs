pub fn f(x: u8) -> usize {
    let v = vec![x];
    let mut w = v.clone();
    w.push(x);
    v.len()
}
