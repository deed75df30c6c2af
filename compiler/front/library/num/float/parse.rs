//! Reading a float from a string.

use crate::fmt::{self, Display, Formatter};
use crate::num::Float;
use crate::num::float::intrinsics::{decimal, with_digit};
use crate::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseFloatError {
    kind: FloatErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FloatErrorKind {
    Empty,
    Invalid,
}

impl Display for ParseFloatError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(match self.kind {
            FloatErrorKind::Empty => "cannot parse float from empty string",
            FloatErrorKind::Invalid => "invalid float literal",
        })
    }
}

impl FromStr for f32 {
    type Err = ParseFloatError;
    fn from_str(text: &str) -> Result<f32, ParseFloatError> {
        parse_float(text)
    }
}
impl FromStr for f64 {
    type Err = ParseFloatError;
    fn from_str(text: &str) -> Result<f64, ParseFloatError> {
        parse_float(text)
    }
}

fn parse_float<T: Float>(text: &str) -> Result<T, ParseFloatError> {
    let mut reader = Reader {
        bytes: text.as_bytes(),
        next: 0,
    };
    let negative = reader.sign();
    let rest = reader.bytes.after(reader.next);
    let magnitude = if rest.eq_ignore_ascii_case(b"inf") || rest.eq_ignore_ascii_case(b"infinity") {
        Some(T::UNBOUNDED)
    } else if rest.eq_ignore_ascii_case(b"nan") {
        Some(T::NO_NUMBER)
    } else {
        reader.number()
    };
    match magnitude {
        Some(value) => Ok(if negative { -value } else { value }),
        None if text.is_empty() => Err(ParseFloatError {
            kind: FloatErrorKind::Empty,
        }),
        None => Err(ParseFloatError {
            kind: FloatErrorKind::Invalid,
        }),
    }
}

struct Reader {
    bytes: &[u8],
    next: usize,
}

impl Reader {
    fn skips(&mut self, byte: u8) -> bool {
        let is_next = self.next < self.bytes.len() && self.bytes[self.next] == byte;
        self.next += is_next as usize;
        is_next
    }

    /// Skips a sign, and tells whether it was a minus.
    fn sign(&mut self) -> bool {
        !self.skips(b'+') && self.skips(b'-')
    }

    /// Adds digits to the end of the number, and counts them.
    fn digits(&mut self, number: &mut u128) -> usize {
        let start = self.next;
        while self.next < self.bytes.len() && self.bytes[self.next].is_ascii_digit() {
            *number = with_digit(*number, self.bytes[self.next] - b'0');
            self.next += 1;
        }
        self.next - start
    }

    /// All the rest, if it is like `12.5e-3`.
    fn number<T: Float>(&mut self) -> Option<T> {
        let mut digits = 0;
        let before_point = self.digits(&mut digits);
        let after_point = if self.skips(b'.') {
            self.digits(&mut digits)
        } else {
            0
        };
        let mut exponent = 0;
        if self.skips(b'e') || self.skips(b'E') {
            let (negative, mut magnitude) = (self.sign(), 0);
            if self.digits(&mut magnitude) == 0 {
                return None;
            }
            // No text has the digits to make up for a greater exponent.
            exponent = magnitude.min(u64::MAX as u128) as i128;
            if negative {
                exponent = -exponent;
            }
        }
        if before_point + after_point == 0 || self.next < self.bytes.len() {
            return None;
        }
        Some(decimal(digits, exponent - after_point as i128))
    }
}
