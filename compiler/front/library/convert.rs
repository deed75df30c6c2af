//! Conversions between types.

use crate::intrinsics::retype;
use crate::num::{Integer, Number, TryFromIntError, Widens};

pub fn identity<T>(value: T) -> T {
    value
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Infallible {}

pub trait From<T> {
    fn from(value: T) -> Self;
}
pub trait Into<T> {
    fn into(self) -> T;
}
pub trait TryFrom<T> {
    type Error;
    fn try_from(value: T) -> Result<Self, Self::Error>;
}
pub trait TryInto<T> {
    type Error;
    fn try_into(self) -> Result<T, Self::Error>;
}
pub trait AsRef<T> {
    fn as_ref(&self) -> &T;
}
pub trait AsMut<T> {
    fn as_mut(&mut self) -> &mut T;
}

impl<T> From<T> for T {
    fn from(value: T) -> T {
        value
    }
}
impl<T, U: From<T>> Into<U> for T {
    fn into(self) -> U {
        U::from(self)
    }
}
impl<T, U: TryFrom<T>> TryInto<U> for T {
    type Error = U::Error;
    fn try_into(self) -> Result<U, U::Error> {
        U::try_from(self)
    }
}

impl<T: AsRef<U>, U> AsRef<U> for &T {
    fn as_ref(&self) -> &U {
        T::as_ref(*self)
    }
}
impl<T: AsRef<U>, U> AsRef<U> for &mut T {
    fn as_ref(&self) -> &U {
        T::as_ref(&**self)
    }
}
impl<T: AsMut<U>, U> AsMut<U> for &mut T {
    fn as_mut(&mut self) -> &mut U {
        T::as_mut(*self)
    }
}

impl<T: Number + Widens<U>, U: Number> From<T> for U {
    fn from(value: T) -> U {
        value as U
    }
}
impl<T: Number> From<bool> for T {
    fn from(value: bool) -> T {
        if value { 1 } else { 0 }
    }
}
impl From<u8> for char {
    fn from(value: u8) -> char {
        retype(value)
    }
}
impl From<char> for u32 {
    fn from(value: char) -> u32 {
        value as u32
    }
}
impl From<char> for u64 {
    fn from(value: char) -> u64 {
        value as u64
    }
}
impl From<char> for u128 {
    fn from(value: char) -> u128 {
        value as u128
    }
}

impl<T: Integer, U: Integer> TryFrom<T> for U {
    type Error = TryFromIntError;
    fn try_from(value: T) -> Result<U, TryFromIntError> {
        let fits = if value < 0 {
            value as i128 >= U::MIN as i128
        } else {
            value as u128 <= U::MAX as u128
        };
        if fits {
            Ok(value as U)
        } else {
            Err(TryFromIntError(()))
        }
    }
}
