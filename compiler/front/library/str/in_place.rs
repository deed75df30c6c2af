//! The parts of a `str` that may be changed in place.

use crate::intrinsics::{retype, seq_slice_mut};
use crate::ops::IndexMut;
use crate::slice::Span;
use crate::str::{Utf8Error, from_utf8};

pub fn from_utf8_mut(bytes: &mut [u8]) -> Result<&mut str, Utf8Error> {
    from_utf8(bytes)?;
    Ok(retype(bytes))
}

impl str {
    pub fn from_utf8_mut(bytes: &mut [u8]) -> Result<&mut str, Utf8Error> {
        from_utf8_mut(bytes)
    }
    fn between_mut(&mut self, start: usize, end: usize) -> &mut str {
        retype(seq_slice_mut(&mut self.bytes, start, end))
    }
    pub fn get_mut<R: Span>(&mut self, range: R) -> Option<&mut str> {
        let (start, end) = range.ends(self.len());
        self.get(start..end)?;
        Some(self.between_mut(start, end))
    }
    pub fn split_at_mut(&mut self, mid: usize) -> (&mut str, &mut str) {
        self.split_at_mut_checked(mid)
            .expect("byte index is out of bounds or not a char boundary")
    }
    pub fn split_at_mut_checked(&mut self, mid: usize) -> Option<(&mut str, &mut str)> {
        if !self.is_char_boundary(mid) {
            return None;
        }
        let end = self.len();
        Some((self.between_mut(0, mid), self.between_mut(mid, end)))
    }
}

impl char {
    pub fn encode_utf8(self, buffer: &mut [u8]) -> &mut str {
        let text = self.as_text();
        let start = seq_slice_mut(buffer, 0, text.len());
        *start = text.bytes;
        retype(start)
    }
}

impl<R: Span> IndexMut<R> for str {
    fn index_mut(&mut self, range: R) -> &mut str {
        self.get_mut(range)
            .expect("byte range is out of bounds or not on char boundaries")
    }
}
impl<R: Span> IndexMut<R> for String {
    fn index_mut(&mut self, range: R) -> &mut str {
        &mut self.text[range]
    }
}
impl AsMut<str> for str {
    fn as_mut(&mut self) -> &mut str {
        self
    }
}
impl AsMut<str> for String {
    fn as_mut(&mut self) -> &mut str {
        &mut self.text
    }
}
