//! A text as Rust's literals write it.

use crate::fmt::{self, Display, Formatter};
use crate::str::Chars;

impl str {
    pub fn escape_debug(&self) -> EscapeDebug {
        let text: String = self
            .char_indices()
            .map(|(start, found)| found.as_debug(start > 0))
            .collect();
        EscapeDebug(text.chars())
    }
    pub fn escape_default(&self) -> EscapeDefault {
        let text: String = self.chars().map(<char>::as_ascii_literal).collect();
        EscapeDebug(text.chars())
    }
    pub fn escape_unicode(&self) -> EscapeUnicode {
        let text: String = self.chars().map(<char>::as_code).collect();
        EscapeDebug(text.chars())
    }
}

#[derive(Clone)]
pub struct EscapeDebug<'a>(Chars);
pub type EscapeDefault<'a> = EscapeDebug;
pub type EscapeUnicode<'a> = EscapeDebug;

impl Iterator for EscapeDebug {
    type Item = char;
    fn next(&mut self) -> Option<char> {
        self.0.next()
    }
}
impl Display for EscapeDebug {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_loose(self.0.as_str())
    }
}
