pub fn summary(values: [u8; 4]) -> (u8, bool) {
    let (Max(top), All(even)) = combine(values.map(|v| (Max(v), All(v & 1 == 0))));
    (top, even)
}

trait Monoid: Sized {
    const EMPTY: Self;
    fn join(self, other: Self) -> Self;
}

struct Max(u8);
struct All(bool);

impl Monoid for Max {
    const EMPTY: Self = Max(0);
    fn join(self, other: Self) -> Self {
        Max(self.0.max(other.0))
    }
}

impl Monoid for All {
    const EMPTY: Self = All(true);
    fn join(self, other: Self) -> Self {
        All(self.0 && other.0)
    }
}

impl<A: Monoid, B: Monoid> Monoid for (A, B) {
    const EMPTY: Self = (A::EMPTY, B::EMPTY);
    fn join(self, other: Self) -> Self {
        (self.0.join(other.0), self.1.join(other.1))
    }
}

fn combine<I>(items: I) -> I::Item
where
    I: IntoIterator,
    I::Item: Monoid,
{
    items.into_iter().fold(Monoid::EMPTY, Monoid::join)
}
