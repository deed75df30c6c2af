use std::cmp::Ordering;
#[derive(Clone, PartialEq, PartialOrd, Default)]
struct Outer(Odd, u8);
struct Odd(u8);
impl Clone for Odd {
    fn clone(&self) -> Odd {
        Odd(self.0 ^ 1)
    }
}
impl Default for Odd {
    fn default() -> Odd {
        Odd(7)
    }
}
impl PartialEq for Odd {
    fn eq(&self, other: &Odd) -> bool {
        self.0 / 2 == other.0 / 2
    }
}
impl PartialOrd for Odd {
    fn partial_cmp(&self, other: &Odd) -> Option<Ordering> {
        (self.0 != 3).then(|| (self.0 / 2).cmp(&(other.0 / 2)))
    }
}
fn run(a: Outer, b: Outer) -> ([bool; 5], Outer, Outer, Vec<Odd>) {
    ([a == b, a != b, a < b, a >= b, Some(&a) <= Some(&b)], a.clone(), Outer::default(), vec![b.0; 3])
}
