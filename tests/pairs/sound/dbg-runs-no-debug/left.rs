fn f() -> u8 {
    dbg!(S(0)).0
}
struct S(u8);
impl std::fmt::Debug for S {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}", 10 / self.0)
    }
}
