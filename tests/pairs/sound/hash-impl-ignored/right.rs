use std::collections::HashSet;
use std::hash::{Hash, Hasher};
pub fn f(a: u8, b: u8) -> usize {
    HashSet::from([User(1, a), User(1, b)]).len()
}
struct User(u8, u8);
impl PartialEq for User {
    fn eq(&self, o: &User) -> bool {
        self.0 == o.0
    }
}
impl Eq for User {}
impl Hash for User {
    fn hash<H: Hasher>(&self, h: &mut H) {
        self.0.hash(h);
        self.1.hash(h)
    }
}
