use std::collections::HashSet;
use std::hash::{Hash, Hasher};
fn f() -> u8 {
    let a = HashSet::from([S(1, 10), S(2, 10)]);
    let b = HashSet::from([S(1, 20)]);
    a.intersection(&b).next().unwrap().1
}
struct S(u8, u8);
impl PartialEq for S {
    fn eq(&self, o: &S) -> bool {
        self.0 == o.0
    }
}
impl Eq for S {}
impl Hash for S {
    fn hash<H: Hasher>(&self, h: &mut H) {
        self.0.hash(h)
    }
}
