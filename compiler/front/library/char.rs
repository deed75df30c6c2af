//! `char`. Up to U+00FF its classes are written out, so that a proof knows them. Past that they are in tables.

mod ascii;
mod case;
mod escape;
pub(crate) mod tables;
mod utf16;

pub use crate::char::case::{ToLowercase, ToUppercase};
pub use crate::char::escape::{EscapeDebug, EscapeDefault, EscapeUnicode};
pub use crate::char::utf16::{DecodeUtf16, DecodeUtf16Error, decode_utf16};

use crate::char::tables::{
    unicode_alphabetic, unicode_lowercase, unicode_numeric, unicode_uppercase,
};
use crate::fmt::{self, Display, Formatter};
use crate::intrinsics::{retype, undefined};
pub use crate::str::parse::ParseCharError;

pub const MAX: char = '\u{10ffff}';
pub const REPLACEMENT_CHARACTER: char = '\u{fffd}';

pub fn from_u32(code: u32) -> Option<char> {
    <char>::from_u32(code)
}
pub unsafe fn from_u32_unchecked(code: u32) -> char {
    <char>::from_u32_unchecked(code)
}
pub fn from_digit(digit: u32, radix: u32) -> Option<char> {
    <char>::from_digit(digit, radix)
}

impl char {
    pub const MIN: char = '\0';
    pub const MAX_LEN_UTF8: usize = 4;
    pub const MAX_LEN_UTF16: usize = 2;
    pub const MAX: char = '\u{10ffff}';
    pub const REPLACEMENT_CHARACTER: char = '\u{fffd}';

    pub fn from_u32(code: u32) -> Option<char> {
        if matches!(code, 0..=0xd7ff | 0xe000..=0x10ffff) {
            Some(retype(code))
        } else {
            None
        }
    }
    pub unsafe fn from_u32_unchecked(code: u32) -> char {
        match from_u32(code) {
            Some(found) => found,
            None => undefined("`from_u32_unchecked` is given a number that is no character"),
        }
    }

    pub fn from_digit(digit: u32, radix: u32) -> Option<char> {
        assert!(radix <= 36, "from_digit: radix is too high (maximum 36)");
        if digit >= radix {
            None
        } else if digit < 10 {
            Some(retype('0' as u32 + digit))
        } else {
            Some(retype('a' as u32 + digit - 10))
        }
    }

    pub fn to_digit(self, radix: u32) -> Option<u32> {
        assert!(
            radix >= 2 && radix <= 36,
            "to_digit: invalid radix -- radix must be in the range 2 to 36 inclusive"
        );
        let digit = match self {
            '0'..='9' => self as u32 - '0' as u32,
            'a'..='z' => self as u32 - 'a' as u32 + 10,
            'A'..='Z' => self as u32 - 'A' as u32 + 10,
            _ => radix,
        };
        if digit < radix { Some(digit) } else { None }
    }
    pub fn is_digit(self, radix: u32) -> bool {
        self.to_digit(radix).is_some()
    }

    pub fn len_utf8(self) -> usize {
        match self as u32 {
            0..=0x7f => 1,
            0x80..=0x7ff => 2,
            0x800..=0xffff => 3,
            _ => 4,
        }
    }
    pub fn len_utf16(self) -> usize {
        if self as u32 > 0xffff { 2 } else { 1 }
    }

    pub fn is_control(self) -> bool {
        matches!(self as u32, 0..=0x1f | 0x7f..=0x9f)
    }
    pub fn is_whitespace(self) -> bool {
        if self.is_ascii() {
            return matches!(self as u32, 9..=13 | 0x20);
        }
        matches!(self as u32, 0x85 | 0xa0 | 0x1680 | 0x2000..=0x200a | 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000)
    }

    pub fn is_alphabetic(self) -> bool {
        if self <= 'ÿ' {
            self.is_latin_lowercase() || self.is_latin_uppercase()
        } else {
            unicode_alphabetic(self)
        }
    }
    pub fn is_alphanumeric(self) -> bool {
        self.is_alphabetic() || self.is_numeric()
    }
    pub fn is_numeric(self) -> bool {
        if self <= 'ÿ' {
            matches!(self, '0'..='9' | '²' | '³' | '¹' | '¼'..='¾')
        } else {
            unicode_numeric(self)
        }
    }
    pub fn is_lowercase(self) -> bool {
        if self <= 'ÿ' {
            self.is_latin_lowercase()
        } else {
            unicode_lowercase(self)
        }
    }
    pub fn is_uppercase(self) -> bool {
        if self <= 'ÿ' {
            self.is_latin_uppercase()
        } else {
            unicode_uppercase(self)
        }
    }
    fn is_latin_lowercase(self) -> bool {
        matches!(self, 'a'..='z' | 'ª' | 'µ' | 'º' | 'ß'..='ö' | 'ø'..='ÿ')
    }
    pub(crate) fn is_latin_uppercase(self) -> bool {
        matches!(self, 'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ')
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharTryFromError(());

impl TryFrom<u32> for char {
    type Error = CharTryFromError;
    fn try_from(code: u32) -> Result<char, CharTryFromError> {
        from_u32(code).ok_or(CharTryFromError(()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromCharError(());

impl TryFrom<char> for u8 {
    type Error = TryFromCharError;
    fn try_from(value: char) -> Result<u8, TryFromCharError> {
        if value as u32 > 255 {
            Err(TryFromCharError(()))
        } else {
            Ok(value as u8)
        }
    }
}
impl TryFrom<char> for u16 {
    type Error = TryFromCharError;
    fn try_from(value: char) -> Result<u16, TryFromCharError> {
        if value as u32 > 0xffff {
            Err(TryFromCharError(()))
        } else {
            Ok(value as u16)
        }
    }
}
impl TryFrom<char> for usize {
    type Error = TryFromCharError;
    fn try_from(value: char) -> Result<usize, TryFromCharError> {
        Ok(value as usize)
    }
}

impl Display for CharTryFromError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad("converted integer out of range for `char`")
    }
}
impl Display for TryFromCharError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad("unicode code point out of range")
    }
}
