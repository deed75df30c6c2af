//! Owned values and their borrowed forms.
#![unsupported(BorrowMut, Cow)]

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

#[unsupported(clone_into)]
pub trait ToOwned {
    type Owned;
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
        String { text: *self }
    }
}
