//! Owned values and their borrowed forms.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Display, Formatter};
use crate::hash::{Hash, Hasher};
use crate::ops::Deref;

pub trait Borrow<Borrowed> {
    fn borrow(&self) -> &Borrowed;
}

impl<T> Borrow<T> for T {
    fn borrow(&self) -> &T {
        self
    }
}
impl<T> Borrow<T> for &T {
    fn borrow(&self) -> &T {
        *self
    }
}
impl<T> Borrow<T> for Box<T> {
    fn borrow(&self) -> &T {
        &**self
    }
}
impl<T> Borrow<[T]> for Vec<T> {
    fn borrow(&self) -> &[T] {
        &self.items
    }
}
impl<T, const N: usize> Borrow<[T]> for [T; N] {
    fn borrow(&self) -> &[T] {
        self.as_slice()
    }
}
impl Borrow<str> for String {
    fn borrow(&self) -> &str {
        &self.text
    }
}

impl<T> Borrow<T> for &mut T {
    fn borrow(&self) -> &T {
        &**self
    }
}

pub trait BorrowMut<Borrowed>: Borrow<Borrowed> {
    fn borrow_mut(&mut self) -> &mut Borrowed;
}

impl<T> BorrowMut<T> for T {
    fn borrow_mut(&mut self) -> &mut T {
        self
    }
}
impl<T> BorrowMut<T> for &mut T {
    fn borrow_mut(&mut self) -> &mut T {
        *self
    }
}
impl<T> BorrowMut<T> for Box<T> {
    fn borrow_mut(&mut self) -> &mut T {
        &mut **self
    }
}
impl<T> BorrowMut<[T]> for Vec<T> {
    fn borrow_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
impl<T, const N: usize> BorrowMut<[T]> for [T; N] {
    fn borrow_mut(&mut self) -> &mut [T] {
        self.as_mut_slice()
    }
}

pub trait ToOwned {
    type Owned: Borrow<Self>;
    fn to_owned(&self) -> Self::Owned;
}

impl<T: Clone> ToOwned for T {
    type Owned = T;
    fn to_owned(&self) -> T {
        T::clone(self)
    }
}
impl<T: Clone> ToOwned for [T] {
    type Owned = Vec<T>;
    fn to_owned(&self) -> Vec<T> {
        self.to_vec()
    }
}
impl ToOwned for str {
    type Owned = String;
    fn to_owned(&self) -> String {
        String::from(self)
    }
}
pub enum Cow<'a, B: ToOwned> {
    Borrowed(&B),
    Owned(B::Owned),
}
impl<B: ToOwned> Cow<B> {
    pub fn into_owned(self) -> B::Owned {
        match self {
            Cow::Borrowed(value) => B::to_owned(value),
            Cow::Owned(value) => value,
        }
    }
    pub fn to_mut(&mut self) -> &mut B::Owned {
        *self = Cow::Owned((*self).into_owned());
        let Cow::Owned(value) = self else {
            unreachable!()
        };
        value
    }
}
impl<B: ToOwned> Clone for Cow<B> {
    fn clone(&self) -> Self {
        match self {
            Cow::Borrowed(value) => Cow::Borrowed(*value),
            Cow::Owned(_) => Cow::Owned(B::to_owned(&**self)),
        }
    }
}
impl<B: ToOwned> Deref for Cow<B> {
    type Target = B;
    fn deref(&self) -> &B {
        match self {
            Cow::Borrowed(value) => *value,
            Cow::Owned(value) => <B::Owned as Borrow<B>>::borrow(value),
        }
    }
}
impl<B: ToOwned> AsRef<B> for Cow<B> {
    fn as_ref(&self) -> &B {
        &**self
    }
}
impl<B: ToOwned + PartialEq> PartialEq for Cow<B> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
impl PartialEq<&str> for Cow<str> {
    fn eq(&self, other: &&str) -> bool {
        **self == **other
    }
}
impl<B: ToOwned + Eq> Eq for Cow<B> {}
impl<B: ToOwned + PartialOrd> PartialOrd for Cow<B> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        B::partial_cmp(&**self, &**other)
    }
}
impl<B: ToOwned + Ord> Ord for Cow<B> {
    fn cmp(&self, other: &Self) -> Ordering {
        B::cmp(&**self, &**other)
    }
}
impl<B: ToOwned + Hash> Hash for Cow<B> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        B::hash(&**self, state);
    }
}
impl<B: ToOwned> Borrow<B> for Cow<B> {
    fn borrow(&self) -> &B {
        &**self
    }
}
impl<B: ToOwned> Default for Cow<B>
where
    B::Owned: Default,
{
    fn default() -> Self {
        Cow::Owned(Default::default())
    }
}
impl<B: ToOwned + Debug> Debug for Cow<B>
where
    B::Owned: Debug,
{
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Cow::Borrowed(value) => Debug::fmt(value, f),
            Cow::Owned(value) => Debug::fmt(value, f),
        }
    }
}
impl<B: ToOwned + Display> Display for Cow<B>
where
    B::Owned: Display,
{
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Cow::Borrowed(value) => Display::fmt(value, f),
            Cow::Owned(value) => Display::fmt(value, f),
        }
    }
}
impl From<&str> for Cow<str> {
    fn from(text: &str) -> Self {
        Cow::Borrowed(text)
    }
}
impl From<String> for Cow<str> {
    fn from(text: String) -> Self {
        Cow::Owned(text)
    }
}
impl<T: Clone> From<&[T]> for Cow<[T]> {
    fn from(items: &[T]) -> Self {
        Cow::Borrowed(items)
    }
}
impl<T: Clone> From<Vec<T>> for Cow<[T]> {
    fn from(items: Vec<T>) -> Self {
        Cow::Owned(items)
    }
}
