//! Changing a character's case. Past U+00FF the answer may be any one to three characters.

use crate::fmt::{self, Display, Formatter};
use crate::intrinsics::{open_choice, retype};
use crate::iter::flags::TRUSTED;
use crate::vec::IntoIter;

impl char {
    pub fn to_lowercase(self) -> ToLowercase {
        let all = match self {
            _ if self.is_latin_uppercase() => vec![retype(self as u32 + 32)],
            '\0'..='ÿ' => vec![self],
            _ => any_case_of(self),
        };
        ToLowercase(all.into_iter())
    }
    pub fn to_uppercase(self) -> ToUppercase {
        let all = match self {
            'a'..='z' | 'à'..='ö' | 'ø'..='þ' => vec![retype(self as u32 - 32)],
            'µ' => vec!['\u{39c}'],
            'ß' => vec!['S', 'S'],
            'ÿ' => vec!['\u{178}'],
            '\0'..='ÿ' => vec![self],
            _ => any_case_of(self),
        };
        ToLowercase(all.into_iter())
    }
}
fn any_case_of(found: char) -> Vec<char> {
    if !unknown() {
        return vec![found];
    }
    let mut all = vec![any_char()];
    while all.len() < 3 && unknown() {
        all.push(any_char());
    }
    all
}
fn unknown() -> bool {
    open_choice("the other case of a character past U+00FF")
}
fn any_char() -> char {
    let mut code = 0;
    for _ in 0..21 {
        code = 2 * code + unknown() as u32;
    }
    <char>::from_u32(code).unwrap_or('\0')
}

#[derive(Clone)]
pub struct ToLowercase(IntoIter<char>);
pub type ToUppercase = ToLowercase;

impl Iterator for ToLowercase {
    type Item = char;
    const FLAGS: u16 = TRUSTED;
    fn known_length(&self) -> usize {
        self.0.len()
    }
    fn next(&mut self) -> Option<char> {
        self.0.next()
    }
}
impl DoubleEndedIterator for ToLowercase {
    fn next_back(&mut self) -> Option<char> {
        self.0.next_back()
    }
}
impl Display for ToLowercase {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_loose((*self).collect::<String>().as_str())
    }
}
