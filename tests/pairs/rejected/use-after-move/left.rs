pub fn f(x: u8) -> usize {
    let v = vec![x];
    let mut w = v;
    w.push(x);
    v.len()
}
