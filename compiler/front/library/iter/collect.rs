//! What an iterator's items can be gathered into.

use crate::intrinsics::empty_sum;
use crate::iter::asks_size_hint;
use crate::iter::flags::{RESUMES, RUNS_CODE};
use crate::num::Number;

pub trait FromIterator<A> {
    fn from_iter<I: IntoIterator<Item = A>>(items: I) -> Self;
}
pub trait Extend<A> {
    fn extend<I: IntoIterator<Item = A>>(&mut self, items: I);
}
pub trait Sum<A = Self> {
    fn sum<I: Iterator<Item = A>>(items: I) -> Self;
}
pub trait Product<A = Self> {
    fn product<I: Iterator<Item = A>>(items: I) -> Self;
}

impl<T: Number> Sum<T> for T {
    fn sum<I: Iterator<Item = T>>(items: I) -> T {
        items.fold(empty_sum(), |total: T, item| total + item)
    }
}
impl<T: Number> Sum<&T> for T {
    fn sum<I: Iterator<Item = &T>>(items: I) -> T {
        items.fold(empty_sum(), |total: T, item| total + *item)
    }
}
impl<T: Number> Product<T> for T {
    fn product<I: Iterator<Item = T>>(items: I) -> T {
        items.fold(1, |total: T, item| total * item)
    }
}
impl<T: Number> Product<&T> for T {
    fn product<I: Iterator<Item = &T>>(items: I) -> T {
        items.fold(1, |total: T, item| total * *item)
    }
}

impl FromIterator<()> for () {
    fn from_iter<I: IntoIterator<Item = ()>>(items: I) {
        for _ in items {}
    }
}

impl<A, B, FromA: Default + Extend<A>, FromB: Default + Extend<B>> FromIterator<(A, B)>
    for (FromA, FromB)
{
    fn from_iter<I: IntoIterator<Item = (A, B)>>(items: I) -> (FromA, FromB) {
        asks_size_hint::<I::IntoIter>();
        let mut firsts = FromA::default();
        let mut seconds = FromB::default();
        for (first, second) in items {
            firsts.extend(Some(first));
            seconds.extend(Some(second));
        }
        (firsts, seconds)
    }
}
impl<A, B, IntoA: Extend<A>, IntoB: Extend<B>> Extend<(A, B)> for (IntoA, IntoB) {
    fn extend<I: IntoIterator<Item = (A, B)>>(&mut self, items: I) {
        asks_size_hint::<I::IntoIter>();
        for (first, second) in items {
            self.0.extend(Some(first));
            self.1.extend(Some(second));
        }
    }
}
impl<A, B, C, FromA: Default + Extend<A>, FromB: Default + Extend<B>, FromC: Default + Extend<C>>
    FromIterator<(A, B, C)> for (FromA, FromB, FromC)
{
    fn from_iter<I: IntoIterator<Item = (A, B, C)>>(items: I) -> Self {
        let mut all = (FromA::default(), FromB::default(), FromC::default());
        <Self as Extend<(A, B, C)>>::extend(&mut all, items);
        all
    }
}
impl<A, B, C, IntoA: Extend<A>, IntoB: Extend<B>, IntoC: Extend<C>> Extend<(A, B, C)>
    for (IntoA, IntoB, IntoC)
{
    fn extend<I: IntoIterator<Item = (A, B, C)>>(&mut self, items: I) {
        asks_size_hint::<I::IntoIter>();
        for (first, second, third) in items {
            self.0.extend(Some(first));
            self.1.extend(Some(second));
            self.2.extend(Some(third));
        }
    }
}

/// Yields the `Ok` values up to the first `Err`, which it leaves in `failure`.
struct UntilError<I, E> {
    iter: I,
    failure: &mut Option<E>,
}

impl<T, E, I: Iterator<Item = Result<T, E>>> Iterator for UntilError<I, E> {
    type Item = T;
    const FLAGS: u16 = RESUMES | RUNS_CODE;
    fn next(&mut self) -> Option<T> {
        match self.iter.next()? {
            Ok(value) => Some(value),
            Err(error) => {
                *self.failure = Some(error);
                None
            }
        }
    }
}

fn gather<I, E, V, F: FnOnce(UntilError<I, E>) -> V>(iter: I, consume: F) -> Result<V, E> {
    let mut failure = None;
    let gathered = consume(UntilError {
        iter,
        failure: &mut failure,
    });
    match failure {
        Some(error) => Err(error),
        None => Ok(gathered),
    }
}

impl<A, E, V: FromIterator<A>> FromIterator<Result<A, E>> for Result<V, E> {
    fn from_iter<I: IntoIterator<Item = Result<A, E>>>(items: I) -> Self {
        gather(items.into_iter(), |values| V::from_iter(values))
    }
}
impl<A, E, V: Sum<A>> Sum<Result<A, E>> for Result<V, E> {
    fn sum<I: Iterator<Item = Result<A, E>>>(items: I) -> Self {
        gather(items, |values| <V as Sum<A>>::sum(values))
    }
}
impl<A, E, V: Product<A>> Product<Result<A, E>> for Result<V, E> {
    fn product<I: Iterator<Item = Result<A, E>>>(items: I) -> Self {
        gather(items, |values| <V as Product<A>>::product(values))
    }
}

impl<A, V: FromIterator<A>> FromIterator<Option<A>> for Option<V> {
    fn from_iter<I: IntoIterator<Item = Option<A>>>(items: I) -> Self {
        items
            .into_iter()
            .map(|item| item.ok_or(()))
            .collect::<Result<V, ()>>()
            .ok()
    }
}
impl<A, V: Sum<A>> Sum<Option<A>> for Option<V> {
    fn sum<I: Iterator<Item = Option<A>>>(items: I) -> Self {
        items.map(|item| item.ok_or(())).sum::<Result<V, ()>>().ok()
    }
}
impl<A, V: Product<A>> Product<Option<A>> for Option<V> {
    fn product<I: Iterator<Item = Option<A>>>(items: I) -> Self {
        items
            .map(|item| item.ok_or(()))
            .product::<Result<V, ()>>()
            .ok()
    }
}
