//! Text from bytes or from UTF-16 that may not be valid.

use crate::borrow::Cow;
use crate::char::{REPLACEMENT_CHARACTER, decode_utf16};
use crate::str::from_utf8;
use crate::string::FromUtf16Error;

impl [u8] {
    pub fn utf8_chunks(&self) -> Utf8Chunks {
        Utf8Chunks(self)
    }
}

#[derive(Clone)]
pub struct Utf8Chunks<'a>(&[u8]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Utf8Chunk<'a> {
    valid: &str,
    invalid: &[u8],
}

impl Utf8Chunk {
    pub fn valid(&self) -> &str {
        self.valid
    }
    pub fn invalid(&self) -> &[u8] {
        self.invalid
    }
}

impl Iterator for Utf8Chunks {
    type Item = Utf8Chunk;
    fn next(&mut self) -> Option<Utf8Chunk> {
        let bytes = self.0;
        if bytes.is_empty() {
            return None;
        }
        let (middle, end) = match from_utf8(bytes) {
            Ok(_) => (bytes.len(), bytes.len()),
            Err(error) => {
                let middle = error.valid_up_to();
                (
                    middle,
                    error
                        .error_len()
                        .map_or(bytes.len(), |length| middle + length),
                )
            }
        };
        self.0 = bytes.after(end);
        Some(Utf8Chunk {
            valid: <str>::of(bytes.before(middle)),
            invalid: bytes.before(end).after(middle),
        })
    }
}

impl String {
    pub fn from_utf8_lossy(bytes: &[u8]) -> Cow<str> {
        if let Ok(text) = from_utf8(bytes) {
            return Cow::Borrowed(text);
        }
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid);
            if !chunk.invalid.is_empty() {
                text.push(REPLACEMENT_CHARACTER);
            }
        }
        Cow::Owned(text)
    }

    pub fn from_utf16(units: &[u16]) -> Result<String, FromUtf16Error> {
        let mut text = String::new();
        for found in decode_utf16(units.iter().copied()) {
            let Ok(found) = found else {
                return Err(FromUtf16Error(()));
            };
            text.push(found);
        }
        Ok(text)
    }
    pub fn from_utf16_lossy(units: &[u16]) -> String {
        let mut text = String::new();
        for found in decode_utf16(units.iter().copied()) {
            text.push(found.unwrap_or(REPLACEMENT_CHARACTER));
        }
        text
    }
}
