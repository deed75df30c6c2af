pub fn rises(values: [i32; 4]) -> usize {
    values.into_iter().pairs().filter(|(a, b)| a < b).count()
}

struct Pairs<I: Iterator> {
    inner: I,
    last: Option<I::Item>,
}

impl<I> Iterator for Pairs<I>
where
    I: Iterator,
    I::Item: Copy,
{
    type Item = (I::Item, I::Item);
    fn next(&mut self) -> Option<Self::Item> {
        let next = self.inner.next()?;
        self.last.replace(next).map(|last| (last, next))
    }
}

trait Paired: Iterator + Sized {
    fn pairs(mut self) -> Pairs<Self> {
        Pairs {
            last: self.next(),
            inner: self,
        }
    }
}

impl<I: Iterator> Paired for I {}
