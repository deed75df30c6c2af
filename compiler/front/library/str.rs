//! `str`, which is a list of bytes that are valid UTF-8.

mod chars;
mod escape;
mod in_place;
mod lossy;
pub(crate) mod parse;
mod pattern;
mod search;
mod split;

pub use crate::str::chars::{
    Bytes, CharIndices, Chars, EncodeUtf16, Utf8Error, from_utf8, from_utf8_unchecked,
};
pub use crate::str::escape::{EscapeDebug, EscapeDefault, EscapeUnicode};
pub use crate::str::in_place::from_utf8_mut;
pub use crate::str::lossy::{Utf8Chunk, Utf8Chunks};
pub use crate::str::parse::{FromStr, ParseBoolError};
pub(crate) use crate::str::pattern::Pattern;
pub use crate::str::search::{MatchIndices, Matches};
pub(crate) use crate::str::split::without_line_ending;
pub use crate::str::split::{
    Lines, Split, SplitAsciiWhitespace, SplitInclusive, SplitN, SplitWhitespace,
};

use crate::cmp::Ordering;
use crate::intrinsics::seq_slice;
use crate::ops::Index;
use crate::slice::Span;

impl str {
    pub(crate) fn of(bytes: &[u8]) -> &str {
        &crate::primitive::str { bytes: *bytes }
    }
    pub(crate) fn between(&self, start: usize, end: usize) -> &str {
        <str>::of(seq_slice(&self.bytes, start, end))
    }
    pub(crate) fn before(&self, end: usize) -> &str {
        self.between(0, end)
    }
    pub(crate) fn after(&self, start: usize) -> &str {
        self.between(start, self.len())
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn is_char_boundary(&self, index: usize) -> bool {
        if index < self.len() {
            !matches!(self.bytes[index], 0x80..=0xbf)
        } else {
            index == self.len()
        }
    }
    pub fn floor_char_boundary(&self, index: usize) -> usize {
        let mut index = index.min(self.len());
        while !self.is_char_boundary(index) {
            index -= 1;
        }
        index
    }
    pub fn ceil_char_boundary(&self, index: usize) -> usize {
        let mut index = index.min(self.len());
        while !self.is_char_boundary(index) {
            index += 1;
        }
        index
    }

    pub fn get<R: Span>(&self, range: R) -> Option<&str> {
        let (start, end) = range.ends(self.len());
        if start <= end && self.is_char_boundary(start) && self.is_char_boundary(end) {
            Some(self.between(start, end))
        } else {
            None
        }
    }
    pub fn split_at(&self, mid: usize) -> (&str, &str) {
        assert!(
            self.is_char_boundary(mid),
            "byte index is out of bounds or not a char boundary"
        );
        (self.before(mid), self.after(mid))
    }
    pub fn split_at_checked(&self, mid: usize) -> Option<(&str, &str)> {
        if self.is_char_boundary(mid) {
            Some((self.before(mid), self.after(mid)))
        } else {
            None
        }
    }

    pub fn repeat(&self, count: usize) -> String {
        String::of(&self.bytes.repeat(count).items)
    }
    pub fn into_string(self: Box<str>) -> String {
        String { text: *self }
    }
    pub fn into_boxed_bytes(self: Box<str>) -> Box<[u8]> {
        Box::new(self.bytes)
    }

    pub fn is_ascii(&self) -> bool {
        self.bytes.is_ascii()
    }
    pub fn eq_ignore_ascii_case(&self, other: &str) -> bool {
        self.bytes.eq_ignore_ascii_case(&other.bytes)
    }
    pub fn make_ascii_lowercase(&mut self) {
        self.bytes.make_ascii_lowercase();
    }
    pub fn make_ascii_uppercase(&mut self) {
        self.bytes.make_ascii_uppercase();
    }
    pub fn to_ascii_lowercase(&self) -> String {
        String::of(&self.bytes.to_ascii_lowercase().items)
    }
    pub fn to_ascii_uppercase(&self) -> String {
        String::of(&self.bytes.to_ascii_uppercase().items)
    }
    pub fn trim_ascii(&self) -> &str {
        <str>::of(self.bytes.trim_ascii())
    }
    pub fn trim_ascii_start(&self) -> &str {
        <str>::of(self.bytes.trim_ascii_start())
    }
    pub fn trim_ascii_end(&self) -> &str {
        <str>::of(self.bytes.trim_ascii_end())
    }
}

impl<R: Span> Index<R> for str {
    type Output = str;
    fn index(&self, range: R) -> &str {
        match self.get(range) {
            Some(part) => part,
            None => panic!("byte range is out of bounds or not on char boundaries"),
        }
    }
}

impl Default for &str {
    fn default() -> Self {
        ""
    }
}
impl AsRef<str> for str {
    fn as_ref(&self) -> &str {
        self
    }
}
impl AsRef<[u8]> for str {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Eq for str {}
impl PartialEq for str {
    fn eq(&self, other: &str) -> bool {
        self.bytes == other.bytes
    }
}
impl PartialOrd for str {
    fn partial_cmp(&self, other: &str) -> Option<Ordering> {
        Some(Ord::cmp(&self.bytes, &other.bytes))
    }
}
impl Ord for str {
    fn cmp(&self, other: &str) -> Ordering {
        Ord::cmp(&self.bytes, &other.bytes)
    }
}
