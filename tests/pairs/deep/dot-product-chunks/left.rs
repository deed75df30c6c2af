pub fn dot(a: &[u8], b: &[u8]) -> u64 {
    assert_eq!(a.len(), b.len());
    assert!(a.iter().chain(b).all(|x| (10..=20).contains(x)));
    let n = a.len();
    (0..n).map(|i| a[i] as u64 * b[i] as u64).sum()
}
