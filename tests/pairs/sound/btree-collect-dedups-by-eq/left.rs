use std::cmp::Ordering;
use std::collections::BTreeSet;
pub fn f(a: u8, b: u8) -> usize {
    let items = [Job(1, a), Job(1, b)];
    items.into_iter().collect::<BTreeSet<_>>().len()
}
#[derive(PartialEq, Eq)]
struct Job(u8, u8);
impl Ord for Job {
    fn cmp(&self, o: &Job) -> Ordering {
        self.0.cmp(&o.0)
    }
}
impl PartialOrd for Job {
    fn partial_cmp(&self, o: &Job) -> Option<Ordering> {
        Some(self.cmp(o))
    }
}
