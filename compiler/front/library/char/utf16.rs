//! UTF-16, in which a character past U+FFFF is two surrogates.

use crate::fmt::{self, Display, Formatter};
use crate::intrinsics::{retype, seq_slice_mut};

impl char {
    pub fn encode_utf16(self, buffer: &mut [u16]) -> &mut [u16] {
        let units = seq_slice_mut(buffer, 0, self.len_utf16());
        let (first, second) = self.units();
        units[0] = first;
        if let Some(second) = second {
            units[1] = second;
        }
        units
    }
    pub(crate) fn units(self) -> (u16, Option<u16>) {
        if self as u32 <= 0xffff {
            return (self as u16, None);
        }
        let past = self as u32 - 0x10000;
        (
            (0xd800 + past / 0x400) as u16,
            Some((0xdc00 + past % 0x400) as u16),
        )
    }
    pub fn decode_utf16<I: IntoIterator<Item = u16>>(units: I) -> DecodeUtf16<I::IntoIter> {
        decode_utf16(units)
    }
}

pub fn decode_utf16<I: IntoIterator<Item = u16>>(units: I) -> DecodeUtf16<I::IntoIter> {
    DecodeUtf16 {
        units: units.into_iter(),
        waiting: None,
    }
}

#[derive(Clone)]
pub struct DecodeUtf16<I> {
    units: I,
    /// What followed a first surrogate, and was no second one.
    waiting: Option<u16>,
}

impl<I: Iterator<Item = u16>> Iterator for DecodeUtf16<I> {
    type Item = Result<char, DecodeUtf16Error>;
    const FLAGS: u16 = crate::iter::flags::untrusted(I::FLAGS);
    fn next(&mut self) -> Option<Result<char, DecodeUtf16Error>> {
        let code = match self.waiting.take() {
            Some(unit) => unit,
            None => self.units.next()?,
        };
        if !matches!(code, 0xd800..=0xdfff) {
            return Some(Ok(retype(code as u32)));
        }
        if code < 0xdc00 {
            match self.units.next() {
                Some(second @ 0xdc00..=0xdfff) => {
                    let past = (code as u32 - 0xd800) * 0x400 + (second as u32 - 0xdc00);
                    return Some(Ok(retype(0x10000 + past)));
                }
                other => self.waiting = other,
            }
        }
        Some(Err(DecodeUtf16Error { code }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeUtf16Error {
    code: u16,
}

impl DecodeUtf16Error {
    pub fn unpaired_surrogate(&self) -> u16 {
        self.code
    }
}
impl Display for DecodeUtf16Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "unpaired surrogate found: {:x}", self.code)
    }
}
