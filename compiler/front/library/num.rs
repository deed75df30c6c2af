//! Numbers. The methods of the integer types are written once, for any `T: Integer`.

mod arithmetic;
mod bits;
pub(crate) mod float;
pub(crate) mod limits;
mod non_zero;
mod powers;
mod saturating;
mod signs;
mod wrapping;

pub use crate::num::float::parse::ParseFloatError;
pub use crate::num::float::{Float, FpCategory};
pub use crate::num::non_zero::{
    NonZero, NonZeroI8, NonZeroI16, NonZeroI32, NonZeroI64, NonZeroI128, NonZeroIsize, NonZeroU8,
    NonZeroU16, NonZeroU32, NonZeroU64, NonZeroU128, NonZeroUsize,
};
pub use crate::num::saturating::Saturating;
pub use crate::num::wrapping::Wrapping;
pub use crate::str::parse::{IntErrorKind, ParseIntError};

use crate::array::ByteArray;
use crate::fmt::{self, Display, Formatter};
use crate::hash::Hash;

/// An integer or a float. The compiler implements this.
pub trait Number: Copy + PartialOrd + Default {}

pub trait Integer: Number + Ord + Hash {
    type Signed: Signed;
    type Unsigned: Unsigned;
    type Bytes: ByteArray;
}
pub trait Signed: Integer {}
pub trait Unsigned: Integer {}

/// Every value of `Self` is a value of `To`, a different type. The compiler implements this.
pub trait Widens<To> {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromIntError(pub(crate) ());

impl Display for TryFromIntError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad("out of range integral type conversion attempted")
    }
}

impl Signed for i8 {}
impl Integer for i8 {
    type Signed = i8;
    type Unsigned = u8;
    type Bytes = [u8; 1];
}

impl Unsigned for u8 {}
impl Integer for u8 {
    type Signed = i8;
    type Unsigned = u8;
    type Bytes = [u8; 1];
}

impl Signed for i16 {}
impl Integer for i16 {
    type Signed = i16;
    type Unsigned = u16;
    type Bytes = [u8; 2];
}

impl Unsigned for u16 {}
impl Integer for u16 {
    type Signed = i16;
    type Unsigned = u16;
    type Bytes = [u8; 2];
}

impl Signed for i32 {}
impl Integer for i32 {
    type Signed = i32;
    type Unsigned = u32;
    type Bytes = [u8; 4];
}

impl Unsigned for u32 {}
impl Integer for u32 {
    type Signed = i32;
    type Unsigned = u32;
    type Bytes = [u8; 4];
}

impl Signed for i64 {}
impl Integer for i64 {
    type Signed = i64;
    type Unsigned = u64;
    type Bytes = [u8; 8];
}

impl Unsigned for u64 {}
impl Integer for u64 {
    type Signed = i64;
    type Unsigned = u64;
    type Bytes = [u8; 8];
}

impl Signed for i128 {}
impl Integer for i128 {
    type Signed = i128;
    type Unsigned = u128;
    type Bytes = [u8; 16];
}

impl Unsigned for u128 {}
impl Integer for u128 {
    type Signed = i128;
    type Unsigned = u128;
    type Bytes = [u8; 16];
}

impl Signed for isize {}
impl Integer for isize {
    type Signed = isize;
    type Unsigned = usize;
    type Bytes = [u8; 8];
}

impl Unsigned for usize {}
impl Integer for usize {
    type Signed = isize;
    type Unsigned = usize;
    type Bytes = [u8; 8];
}
