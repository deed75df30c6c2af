//! The part of `std` that rust2bils supports. The front end compiles it like a user's code.
//!
//! It is not borrow-checked: reading any place copies it, and a `&mut` may be copied freely. A function that copies
//! a value in that way is refused for one that needs `Drop`, unless it says so with `read` and `write`.
//! `std.txt` lists what the real one has, so whatever is missing here is refused by name.

pub mod any;
pub mod array;
pub mod ascii;
pub mod borrow;
pub mod boxed;
pub mod cell;
pub mod char;
pub mod clone;
pub mod cmp;
pub mod collections;
pub mod convert;
pub mod default;
pub mod error;
pub mod f32;
pub mod f64;
pub mod ffi;
pub mod fmt;
pub mod hash;
pub(crate) mod heap;
pub mod hint;
pub(crate) mod intrinsics;
pub mod io;
pub mod iter;
pub(crate) mod laws;
pub mod marker;
pub mod mem;
pub mod num;
pub mod ops;
pub mod option;
pub mod path;
pub mod primitive;
pub mod ptr;
pub mod rc;
pub mod result;
pub(crate) mod sample;
pub mod slice;
pub mod str;
pub mod string;
pub mod sync;
pub mod thread;
pub mod time;
pub mod vec;

pub use crate::num::limits::{i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize};

pub mod os {
    pub use crate::ffi as raw;
}

pub mod prelude {
    pub use crate::borrow::ToOwned;
    pub use crate::boxed::Box;
    pub use crate::clone::Clone;
    pub use crate::cmp::{Eq, Ord, PartialEq, PartialOrd};
    pub use crate::convert::{AsMut, AsRef, From, Into, TryFrom, TryInto};
    pub use crate::default::Default;
    pub use crate::iter::{
        DoubleEndedIterator, ExactSizeIterator, Extend, FromIterator, IntoIterator, Iterator,
    };
    pub use crate::marker::{Copy, Send, Sized, Sync, Unpin};
    pub use crate::mem::{align_of, align_of_val, drop, size_of, size_of_val};
    pub use crate::ops::{Drop, Fn, FnMut, FnOnce};
    pub use crate::option::Option;
    pub use crate::option::Option::{None, Some};
    pub use crate::result::Result;
    pub use crate::result::Result::{Err, Ok};
    pub use crate::string::{String, ToString};
    pub use crate::vec::Vec;
}
