//! Traits and types that carry no behaviour.

use crate::num::Number;

pub trait Copy: Clone {}
pub trait Sized {}
pub trait Send {}
pub trait Sync {}
pub trait Unpin {}
/// Any type but a `dyn` one. The compiler implements this.
pub(crate) trait Concrete {}

impl<T: Number> Copy for T {}
impl Copy for bool {}
impl Copy for char {}
impl<T> Copy for &T {}
impl<T: Copy, const N: usize> Copy for [T; N] {}

impl<T> Unpin for T {}

#[derive(Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct PhantomData<T>;

impl<T> Copy for PhantomData<T> {}
impl<T> Clone for PhantomData<T> {
    fn clone(&self) -> Self {
        PhantomData
    }
}
impl<T> Default for PhantomData<T> {
    fn default() -> Self {
        PhantomData
    }
}

/// What a `dyn` of auto traits alone is made with, as in `dyn Send`.
pub(crate) trait NoMethods {}
impl<T> NoMethods for T {}
