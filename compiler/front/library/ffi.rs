//! C's types, as on 64-bit Linux for x86, and the model of calls to C.

pub(crate) mod calls;
pub(crate) mod given;
pub(crate) mod memory;
pub mod os_str;
pub(crate) mod unaligned;
pub(crate) mod words;

pub use crate::ffi::os_str::{OsStr, OsString};

use crate::ops::Deref;
use crate::ptr::ConstPointer;

pub type c_char = i8;
pub type c_schar = i8;
pub type c_uchar = u8;
pub type c_short = i16;
pub type c_ushort = u16;
pub type c_int = i32;
pub type c_uint = u32;
pub type c_long = i64;
pub type c_ulong = u64;
pub type c_longlong = i64;
pub type c_ulonglong = u64;

pub struct c_void(());

/// With its final zero.
pub struct CStr([u8]);

/// `c"..."`
pub(crate) fn c_str(bytes: &[u8]) -> &CStr {
    &CStr(*bytes)
}

impl CStr {
    pub fn as_ptr(&self) -> ConstPointer<c_char> {
        self.0.as_ptr().cast()
    }
    pub fn to_bytes(&self) -> &[u8] {
        &self.0[..self.0.len() - 1]
    }
}

pub struct CString(CStr);
pub struct NulError(());

impl CString {
    pub fn new<T: AsRef<[u8]>>(text: T) -> Result<CString, NulError> {
        let mut bytes = text.as_ref().to_vec();
        if bytes.contains(&0) {
            return Err(NulError(()));
        }
        bytes.push(0);
        Ok(CString(CStr(bytes.items)))
    }
}
impl Deref for CString {
    type Target = CStr;
    fn deref(&self) -> &CStr {
        &self.0
    }
}
