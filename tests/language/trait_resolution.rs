fn run(a: i32, b: bool) -> [i32; 7] {
    let w = Wrapper(a);
    [
        a.score(),
        (&a).score(),
        Some(b).score(),
        (a, b).score(),
        w.score(),
        Score::score(&w),
        <Wrapper as Bonus>::total(&w),
    ]
}
trait Score {
    fn score(&self) -> i32 {
        -1
    }
}
trait Bonus: Score {
    fn total(&self) -> i32;
}
impl<T: Score> Bonus for T {
    fn total(&self) -> i32 {
        self.score() ^ 64
    }
}
impl Score for i32 {
    fn score(&self) -> i32 {
        *self
    }
}
impl Score for bool {}
impl<T: Score> Score for Option<T> {
    fn score(&self) -> i32 {
        self.as_ref().map_or(0, T::score)
    }
}
impl<A: Score, B: Score> Score for (A, B) {
    fn score(&self) -> i32 {
        self.0.score() ^ self.1.score()
    }
}
struct Wrapper(i32);
impl Wrapper {
    fn score(&self) -> i32 {
        self.0 / 2
    }
}
impl Score for Wrapper {
    fn score(&self) -> i32 {
        self.0 / 3
    }
}
