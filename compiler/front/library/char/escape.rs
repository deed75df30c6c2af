//! Characters as Rust's literals write them.

use crate::char::tables::{unicode_printable, unicode_printable_alone};
use crate::fmt::{self, Display, Formatter, digits};
use crate::iter::flags::TRUSTED;
use crate::vec::IntoIter;

impl char {
    /// As `{:?}` writes it between two of the `quote`.
    pub(crate) fn escaped(self, quote: char) -> String {
        match self {
            '\0' => String::from("\\0"),
            '\t' => String::from("\\t"),
            '\n' => String::from("\\n"),
            '\r' => String::from("\\r"),
            _ if self == '\\' || self == quote => String::from("\\") + self.as_text(),
            ' '..='~' | '¡'..='¬' | '®'..='ÿ' => String::from(self),
            _ if self > 'ÿ' && unicode_printable_alone(self) => String::from(self),
            _ => self.as_code(),
        }
    }
    pub(crate) fn as_code(self) -> String {
        String::from("\\u{") + digits(self as u32, 16, b'a').as_str() + "}"
    }
    /// With both kinds of quote escaped. A mark that combines stays as it is if it `follows` a character.
    pub(crate) fn as_debug(self, follows: bool) -> String {
        if follows && self > 'ÿ' && unicode_printable(self) {
            return String::from(self);
        }
        self.escaped(if self == '"' { '"' } else { '\'' })
    }
    pub(crate) fn as_ascii_literal(self) -> String {
        match self {
            '\t' | '\n' | '\r' | '\\' | '\'' | '"' => self.escaped(self),
            ' '..='~' => String::from(self),
            _ => self.as_code(),
        }
    }

    pub fn escape_debug(self) -> EscapeDebug {
        EscapeDebug::of(self.as_debug(false))
    }
    pub fn escape_default(self) -> EscapeDefault {
        EscapeDebug::of(self.as_ascii_literal())
    }
    pub fn escape_unicode(self) -> EscapeUnicode {
        EscapeDebug::of(self.as_code())
    }
}

#[derive(Clone)]
pub struct EscapeDebug(IntoIter<char>);
pub type EscapeDefault = EscapeDebug;
pub type EscapeUnicode = EscapeDebug;

impl EscapeDebug {
    fn of(text: String) -> EscapeDebug {
        EscapeDebug(text.chars().collect::<Vec<char>>().into_iter())
    }
}
impl Iterator for EscapeDebug {
    type Item = char;
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.0.len()
    }
    fn next(&mut self) -> Option<char> {
        self.0.next()
    }
}
impl ExactSizeIterator for EscapeDebug {
    fn len(&self) -> usize {
        self.0.len()
    }
}
impl Display for EscapeDebug {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_loose((*self).collect::<String>().as_str())
    }
}
