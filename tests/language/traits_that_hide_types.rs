// `impl Trait` in the result of a trait's method, a `dyn` type that names a supertrait's type, and a cloned closure.
fn f(x: u8, items: Vec<u8>) -> (u8, u8, Option<u8>, usize) {
    let ends: Box<dyn DoubleEndedIterator<Item = u8>> = Box::new(0..x);
    let known = items.clone();
    let common = (0..9).filter(move |it| known.contains(it));
    (
        mixed(&x),
        mixed(&items),
        ends.rev().next(),
        common.clone().count() + common.count(),
    )
}

fn mixed(source: &impl Source) -> u8 {
    source.doubled().into_iter().flatten().fold(0, |a, b| a ^ b)
}

trait Source {
    fn items(&self) -> impl Iterator<Item = u8>;

    fn doubled(&self) -> Option<impl Iterator<Item = u8>> {
        Some(self.items().map(|it| it.wrapping_mul(2)))
    }
}

impl Source for u8 {
    fn items(&self) -> impl Iterator<Item = u8> {
        0..*self % 4
    }
}

impl<T: Copy + Into<u8>> Source for Vec<T> {
    fn items(&self) -> impl Iterator<Item = u8> {
        self.iter().map(|it| (*it).into())
    }

    fn doubled(&self) -> Option<impl Iterator<Item = u8>> {
        Some(self.items().chain(self.items().take(1)))
    }
}
