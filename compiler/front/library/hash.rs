//! `Hash` is only a bound here: the maps and sets find their keys by equality.

use crate::num::Integer;

pub trait Hash {}

impl<T: Integer> Hash for T {}
impl Hash for bool {}
impl Hash for char {}
impl Hash for str {}
impl<T: Hash> Hash for &T {}
impl<T: Hash> Hash for [T] {}
impl<T: Hash, const N: usize> Hash for [T; N] {}
