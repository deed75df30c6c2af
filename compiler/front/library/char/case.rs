//! Changing a character's case. Outside ASCII the answer may be any one to three characters.

use crate::fmt::{self, Display, Formatter};
use crate::intrinsics::open_choice;
use crate::vec::IntoIter;

impl char {
    pub fn to_lowercase(self) -> ToLowercase {
        changed(self.to_ascii_lowercase())
    }
    pub fn to_uppercase(self) -> ToUppercase {
        changed(self.to_ascii_uppercase())
    }
}

fn changed(found: char) -> ToLowercase {
    let mut all = vec![found];
    if !found.is_ascii() && unknown() {
        all = vec![any_char()];
        while all.len() < 3 && unknown() {
            all.push(any_char());
        }
    }
    ToLowercase(all.into_iter())
}

fn unknown() -> bool {
    open_choice("the other case of a character outside ASCII")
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
        f.write_str((*self).collect::<String>().as_str())
    }
}
