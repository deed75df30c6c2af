//! Bytes as Rust's literals write them.

use crate::fmt::{self, Display, Formatter, digits};
use crate::iter::flags::TRUSTED;
use crate::vec::IntoIter;

pub fn escape_default(byte: u8) -> EscapeDefault {
    let text = match byte {
        b'\t' | b'\n' | b'\r' | b' '..=b'~' => (byte as char).as_ascii_literal(),
        _ => String::from(if byte < 16 { "\\x0" } else { "\\x" }) + digits(byte, 16, b'a').as_str(),
    };
    EscapeDefault(text.into_bytes().into_iter())
}

impl u8 {
    pub fn escape_ascii(self) -> EscapeDefault {
        escape_default(self)
    }
}
impl [u8] {
    pub fn escape_ascii(&self) -> EscapeAscii {
        let all: Vec<u8> = self.iter().copied().flat_map(escape_default).collect();
        EscapeAscii(all.into_iter())
    }
}

#[derive(Clone)]
pub struct EscapeDefault(IntoIter<u8>);

impl Iterator for EscapeDefault {
    type Item = u8;
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.0.len()
    }
    fn next(&mut self) -> Option<u8> {
        self.0.next()
    }
}
impl DoubleEndedIterator for EscapeDefault {
    fn next_back(&mut self) -> Option<u8> {
        self.0.next_back()
    }
}
impl ExactSizeIterator for EscapeDefault {
    fn len(&self) -> usize {
        self.0.len()
    }
}
impl Display for EscapeDefault {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_loose(<str>::of(self.0.as_slice()))
    }
}

#[derive(Clone)]
pub struct EscapeAscii<'a>(IntoIter<u8>);

impl Iterator for EscapeAscii {
    type Item = u8;
    fn next(&mut self) -> Option<u8> {
        self.0.next()
    }
}
impl DoubleEndedIterator for EscapeAscii {
    fn next_back(&mut self) -> Option<u8> {
        self.0.next_back()
    }
}
impl Display for EscapeAscii {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_loose(<str>::of(self.0.as_slice()))
    }
}
