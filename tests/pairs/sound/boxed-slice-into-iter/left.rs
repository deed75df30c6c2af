fn f() -> u8 {
    let b: Box<[u8]> = vec![1, 2].into_boxed_slice();
    b.into_iter().map(|x| x.k()).sum()
}
trait K {
    fn k(self) -> u8;
}
impl K for u8 {
    fn k(self) -> u8 {
        1
    }
}
impl K for &u8 {
    fn k(self) -> u8 {
        10
    }
}
