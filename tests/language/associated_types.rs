use std::ops::{Add, Mul};
fn run(a: [u8; 3]) -> (u8, Option<u8>, u32) {
    (dot(&a, &a), first_of(&Stack(a.to_vec())), total(a))
}
fn dot<T>(a: &[T], b: &[T]) -> T
where
    T: Copy + Default + Add<Output = T> + Mul<Output = T>,
{
    a.iter().zip(b).fold(T::default(), |sum, (&x, &y)| sum + x * y)
}
trait Container {
    type Item: Clone;
    fn at(&self, index: usize) -> Option<&Self::Item>;
}
struct Stack<T>(Vec<T>);
impl<T: Clone> Container for Stack<T> {
    type Item = T;
    fn at(&self, index: usize) -> Option<&T> {
        self.0.get(index)
    }
}
fn first_of<C: Container>(container: &C) -> Option<C::Item> {
    container.at(0).cloned()
}
fn total<I>(items: I) -> u32
where
    I: IntoIterator,
    I::Item: Into<u32>,
{
    items.into_iter().map(Into::into).sum()
}
