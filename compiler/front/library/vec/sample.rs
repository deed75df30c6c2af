//! The sample for a generic parameter of the entry function that must be an iterator.

use crate::iter::flags::{OWNS_VECTOR, TRUSTED};

/// `vec::IntoIter`, laid out as the list of the items that are left, so that it can cross the boundary as it is.
#[derive(Clone)]
pub(crate) struct IntoIter<T>(Vec<T>);

impl<T> Iterator for IntoIter<T> {
    type Item = T;
    const FLAGS: u16 = TRUSTED | OWNS_VECTOR;
    fn known_length(&self) -> usize {
        self.0.len()
    }
    fn next(&mut self) -> Option<T> {
        if self.0.is_empty() { None } else { Some(self.0.remove(0)) }
    }
}
impl<T> DoubleEndedIterator for IntoIter<T> {
    fn next_back(&mut self) -> Option<T> {
        self.0.pop()
    }
}
impl<T> ExactSizeIterator for IntoIter<T> {
    fn len(&self) -> usize {
        self.0.len()
    }
}
