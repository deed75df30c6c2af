//! Conversions to and from vectors.

use crate::borrow::Cow;
use crate::intrinsics::seq_to_array;
use crate::vec::from_array;

impl<T, const N: usize> From<[T; N]> for Vec<T> {
    fn from(items: [T; N]) -> Vec<T> {
        from_array(items)
    }
}
impl<T: Clone, const N: usize> From<&[T; N]> for Vec<T> {
    fn from(items: &[T; N]) -> Vec<T> {
        items.to_vec()
    }
}
impl<T: Clone> From<&[T]> for Vec<T> {
    fn from(items: &[T]) -> Vec<T> {
        items.to_vec()
    }
}
impl<T: Clone> From<&mut [T]> for Vec<T> {
    fn from(items: &mut [T]) -> Vec<T> {
        items.to_vec()
    }
}
impl<T, const N: usize> TryFrom<Vec<T>> for [T; N] {
    type Error = Vec<T>;
    fn try_from(vec: Vec<T>) -> Result<[T; N], Vec<T>> {
        if vec.len() == N {
            Ok(seq_to_array(vec.items))
        } else {
            Err(vec)
        }
    }
}
impl<T: Clone, const N: usize> From<&mut [T; N]> for Vec<T> {
    fn from(items: &mut [T; N]) -> Self {
        items.to_vec()
    }
}
impl<T: Clone> From<Cow<[T]>> for Vec<T> {
    fn from(items: Cow<[T]>) -> Self {
        items.into_owned()
    }
}
impl<'a, T: Clone> From<&'a Vec<T>> for Cow<'a, [T]> {
    fn from(items: &'a Vec<T>) -> Self {
        Cow::Borrowed(&items.items)
    }
}
impl<'a, T: Clone, const N: usize> From<&'a [T; N]> for Cow<'a, [T]> {
    fn from(items: &'a [T; N]) -> Self {
        Cow::Borrowed(items.as_slice())
    }
}

impl<T> AsRef<Vec<T>> for Vec<T> {
    fn as_ref(&self) -> &Vec<T> {
        self
    }
}
impl<T> AsMut<Vec<T>> for Vec<T> {
    fn as_mut(&mut self) -> &mut Vec<T> {
        self
    }
}
