//! UTF-8: from bytes to characters and back.

use crate::fmt::{self, Display, Formatter};
use crate::intrinsics::{retype, seq_empty, seq_push, undefined};
use crate::iter::Copied;

pub type Bytes<'a> = Copied<crate::slice::Iter<u8>>;

impl str {
    pub fn bytes(&self) -> Bytes {
        self.bytes.iter().copied()
    }
    pub fn chars(&self) -> Chars {
        Chars {
            text: self,
            front: 0,
            back: self.len(),
        }
    }
    pub fn char_indices(&self) -> CharIndices {
        CharIndices(self.chars())
    }
    pub fn encode_utf16(&self) -> EncodeUtf16 {
        EncodeUtf16 {
            chars: self.chars(),
            waiting: None,
        }
    }
    pub fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> {
        from_utf8(bytes)
    }

    /// The character that starts at `start`, and where it ends.
    pub(crate) fn char_at(&self, start: usize) -> (char, usize) {
        let lead = self.bytes[start] as u32;
        if lead < 0x80 {
            return (retype(lead), start + 1);
        }
        let two = lead % 32 * 64 + self.bytes[start + 1] as u32 % 64;
        if lead < 0xe0 {
            return (retype(two), start + 2);
        }
        let three = two * 64 + self.bytes[start + 2] as u32 % 64;
        if lead < 0xf0 {
            return (retype(three), start + 3);
        }
        (
            retype(three % 0x8000 * 64 + self.bytes[start + 3] as u32 % 64),
            start + 4,
        )
    }

    /// The character that ends at `end`, and where it starts.
    pub(crate) fn char_before(&self, end: usize) -> (char, usize) {
        let last = self.bytes[end - 1];
        if last < 0x80 {
            return (retype(last as u32), end - 1);
        }
        let start = self.floor_char_boundary(end - 1);
        (self.char_at(start).0, start)
    }
}

impl char {
    pub(crate) fn as_text(self) -> &str {
        let code = self as u32;
        let (lead, scale) = match code {
            0..=0x7f => return <str>::of(&seq_push(seq_empty(), code as u8)),
            0x80..=0x7ff => (0xc0 + code / 0x40, 2),
            0x800..=0xffff => (0xe0 + code / 0x1000, 3),
            _ => (0xf0 + code / 0x40000, 4),
        };
        let mut bytes = seq_push(seq_empty(), lead as u8);
        if scale > 3 {
            bytes = seq_push(bytes, (0x80 + code / 0x1000 % 64) as u8);
        }
        if scale > 2 {
            bytes = seq_push(bytes, (0x80 + code / 0x40 % 64) as u8);
        }
        <str>::of(&seq_push(bytes, (0x80 + code % 64) as u8))
    }
}

#[derive(Clone)]
pub struct Chars<'a> {
    text: &str,
    front: usize,
    back: usize,
}

impl Chars {
    pub fn as_str(&self) -> &str {
        self.text.between(self.front, self.back)
    }
}
impl Iterator for Chars {
    type Item = char;
    fn next(&mut self) -> Option<char> {
        if self.front >= self.back {
            return None;
        }
        let (found, end) = self.text.char_at(self.front);
        self.front = end;
        Some(found)
    }
    fn last(mut self) -> Option<char> {
        self.next_back()
    }
}
impl DoubleEndedIterator for Chars {
    fn next_back(&mut self) -> Option<char> {
        if self.front >= self.back {
            return None;
        }
        let (found, start) = self.text.char_before(self.back);
        self.back = start;
        Some(found)
    }
}

#[derive(Clone)]
pub struct CharIndices<'a>(Chars);

impl CharIndices {
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
    pub fn offset(&self) -> usize {
        self.0.front
    }
}
impl Iterator for CharIndices {
    type Item = (usize, char);
    fn next(&mut self) -> Option<(usize, char)> {
        let start = self.0.front;
        Some((start, self.0.next()?))
    }
    fn last(mut self) -> Option<(usize, char)> {
        self.next_back()
    }
}
impl DoubleEndedIterator for CharIndices {
    fn next_back(&mut self) -> Option<(usize, char)> {
        let found = self.0.next_back()?;
        Some((self.0.back, found))
    }
}

#[derive(Clone)]
pub struct EncodeUtf16<'a> {
    chars: Chars,
    waiting: Option<u16>,
}

impl Iterator for EncodeUtf16 {
    type Item = u16;
    fn next(&mut self) -> Option<u16> {
        if self.waiting.is_some() {
            return self.waiting.take();
        }
        let (first, second) = self.chars.next()?.units();
        self.waiting = second;
        Some(first)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Utf8Error {
    valid_up_to: usize,
    error_len: Option<usize>,
}

impl Utf8Error {
    pub fn valid_up_to(&self) -> usize {
        self.valid_up_to
    }
    pub fn error_len(&self) -> Option<usize> {
        self.error_len
    }
}
impl Display for Utf8Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let start = self.valid_up_to;
        match self.error_len {
            Some(length) => write!(
                f,
                "invalid utf-8 sequence of {length} bytes from index {start}"
            ),
            None => write!(f, "incomplete utf-8 byte sequence from index {start}"),
        }
    }
}

pub fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> {
    let mut start = 0;
    while start < bytes.len() {
        // The second byte's range rules out long forms, surrogates and what is past `char::MAX`.
        let (width, low, high): (usize, u8, u8) = match bytes[start] {
            0..=0x7f => (1, 0, 0),
            0xc2..=0xdf => (2, 0x80, 0xbf),
            0xe0 => (3, 0xa0, 0xbf),
            0xed => (3, 0x80, 0x9f),
            0xe1..=0xef => (3, 0x80, 0xbf),
            0xf0 => (4, 0x90, 0xbf),
            0xf1..=0xf3 => (4, 0x80, 0xbf),
            0xf4 => (4, 0x80, 0x8f),
            _ => {
                return Err(Utf8Error {
                    valid_up_to: start,
                    error_len: Some(1),
                });
            }
        };
        for offset in 1..width {
            if start + offset == bytes.len() {
                return Err(Utf8Error {
                    valid_up_to: start,
                    error_len: None,
                });
            }
            let byte = bytes[start + offset];
            if !matches!(byte, 0x80..=0xbf) || offset == 1 && (byte < low || byte > high) {
                return Err(Utf8Error {
                    valid_up_to: start,
                    error_len: Some(offset),
                });
            }
        }
        start += width;
    }
    Ok(<str>::of(bytes))
}

pub unsafe fn from_utf8_unchecked(bytes: &[u8]) -> &str {
    match from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => undefined("`from_utf8_unchecked` is given bytes that are not UTF-8"),
    }
}
