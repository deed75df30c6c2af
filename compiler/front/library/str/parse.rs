//! Reading a value from a string.

use crate::convert::Infallible;
use crate::fmt::{self, Debug, Display, Formatter};
use crate::intrinsics::is_signed;
use crate::num::Integer;

pub trait FromStr {
    type Err;
    fn from_str(text: &str) -> Result<Self, Self::Err>;
}

impl str {
    pub fn parse<T: FromStr>(&self) -> Result<T, T::Err> {
        T::from_str(self)
    }
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub enum IntErrorKind {
    Empty,
    InvalidDigit,
    PosOverflow,
    NegOverflow,
    Zero,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseIntError {
    kind: IntErrorKind,
}

impl ParseIntError {
    pub fn kind(&self) -> &IntErrorKind {
        &self.kind
    }
}

impl Display for ParseIntError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(match self.kind {
            IntErrorKind::Empty => "cannot parse integer from empty string",
            IntErrorKind::InvalidDigit => "invalid digit found in string",
            IntErrorKind::PosOverflow => "number too large to fit in target type",
            IntErrorKind::NegOverflow => "number too small to fit in target type",
            IntErrorKind::Zero => "number would be zero for non-zero type",
        })
    }
}

impl<T: Integer> T {
    pub fn from_str_radix(text: &str, radix: u32) -> Result<T, ParseIntError> {
        assert!(
            radix >= 2 && radix <= 36,
            "from_str_radix: radix must lie in the range `[2, 36]`"
        );
        let bytes = text.as_bytes();
        if bytes.is_empty() {
            return Err(ParseIntError {
                kind: IntErrorKind::Empty,
            });
        }
        let negative = is_signed::<T>() && bytes[0] == b'-';
        let first_digit = if bytes.len() > 1 && (negative || bytes[0] == b'+') {
            1
        } else {
            0
        };
        let mut value: T = 0;
        for index in first_digit..bytes.len() {
            let Some(digit) = (bytes[index] as char).to_digit(radix) else {
                return Err(ParseIntError {
                    kind: IntErrorKind::InvalidDigit,
                });
            };
            value = match value.append_digit(digit as T, radix as T, negative) {
                Some(longer) => longer,
                None if negative => {
                    return Err(ParseIntError {
                        kind: IntErrorKind::NegOverflow,
                    });
                }
                None => {
                    return Err(ParseIntError {
                        kind: IntErrorKind::PosOverflow,
                    });
                }
            };
        }
        Ok(value)
    }

    fn append_digit(self, digit: T, radix: T, negative: bool) -> Option<T> {
        let shifted = self.checked_mul(radix)?;
        if negative {
            shifted.checked_sub(digit)
        } else {
            shifted.checked_add(digit)
        }
    }
}

impl<T: Integer> FromStr for T {
    type Err = ParseIntError;
    fn from_str(text: &str) -> Result<T, ParseIntError> {
        T::from_str_radix(text, 10)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct ParseBoolError(());

impl Debug for ParseBoolError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("ParseBoolError")
    }
}
impl Display for ParseBoolError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad("provided string was not `true` or `false`")
    }
}

impl FromStr for bool {
    type Err = ParseBoolError;
    fn from_str(text: &str) -> Result<bool, ParseBoolError> {
        if text == "true" || text == "false" {
            Ok(text == "true")
        } else {
            Err(ParseBoolError(()))
        }
    }
}

impl FromStr for String {
    type Err = Infallible;
    fn from_str(text: &str) -> Result<String, Infallible> {
        Ok(String { text: *text })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum CharErrorKind {
    EmptyString,
    TooManyChars,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseCharError {
    kind: CharErrorKind,
}

impl Display for ParseCharError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(match self.kind {
            CharErrorKind::EmptyString => "cannot parse char from empty string",
            CharErrorKind::TooManyChars => "too many characters in string",
        })
    }
}

impl FromStr for char {
    type Err = ParseCharError;
    fn from_str(text: &str) -> Result<char, ParseCharError> {
        let mut chars = text.chars();
        match (chars.next(), chars.next()) {
            (Some(only), None) => Ok(only),
            (None, _) => Err(ParseCharError {
                kind: CharErrorKind::EmptyString,
            }),
            _ => Err(ParseCharError {
                kind: CharErrorKind::TooManyChars,
            }),
        }
    }
}
