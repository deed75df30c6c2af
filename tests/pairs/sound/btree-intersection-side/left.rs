fn f() -> u8 {
    let a: BTreeSet<S> = (0..40).map(|i| S(i, 1)).collect();
    let b = BTreeSet::from([S(5, 2)]);
    a.intersection(&b).next().unwrap().1
}
use std::cmp::Ordering;
use std::collections::BTreeSet;
struct S(u8, u8);
impl PartialEq for S {
    fn eq(&self, o: &S) -> bool {
        self.0 == o.0
    }
}
impl Eq for S {}
impl Ord for S {
    fn cmp(&self, o: &S) -> Ordering {
        self.0.cmp(&o.0)
    }
}
impl PartialOrd for S {
    fn partial_cmp(&self, o: &S) -> Option<Ordering> {
        Some(self.cmp(o))
    }
}
