//! Changing a character's case, which may give up to three characters.

use crate::char::tables::{
    unicode_case_ignorable, unicode_cased, unicode_lower_first, unicode_lower_second,
};
use crate::char::tables::{unicode_upper_first, unicode_upper_second, unicode_upper_third};
use crate::fmt::{self, Display, Formatter};
use crate::intrinsics::retype;
use crate::iter::flags::TRUSTED;
use crate::vec::IntoIter;

impl char {
    pub fn to_lowercase(self) -> ToLowercase {
        let all = match self {
            _ if self.is_latin_uppercase() => vec![retype(self as u32 + 32)],
            '\0'..='ÿ' => vec![self],
            _ => present(unicode_lower_first(self), unicode_lower_second(self), '\0'),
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
            _ => present(
                unicode_upper_first(self),
                unicode_upper_second(self),
                unicode_upper_third(self),
            ),
        };
        ToLowercase(all.into_iter())
    }
}

/// The tables give zeros after the last character.
fn present(first: char, second: char, third: char) -> Vec<char> {
    if second == '\0' {
        vec![first]
    } else if third == '\0' {
        vec![first, second]
    } else {
        vec![first, second, third]
    }
}

impl str {
    pub fn to_lowercase(&self) -> String {
        let mut lower = String::new();
        for (start, found) in self.char_indices() {
            if found.is_ascii() {
                lower.push(found.to_ascii_lowercase());
            } else if found == 'Σ' && self.ends_word(start) {
                lower.push('ς');
            } else {
                for each in found.to_lowercase() {
                    lower.push(each);
                }
            }
        }
        lower
    }
    pub fn to_uppercase(&self) -> String {
        let mut upper = String::new();
        for found in self.chars() {
            if found.is_ascii() {
                upper.push(found.to_ascii_uppercase());
            } else {
                for each in found.to_uppercase() {
                    upper.push(each);
                }
            }
        }
        upper
    }

    /// Whether the sigma at `start` has a letter before it and none after it.
    fn ends_word(&self, start: usize) -> bool {
        leads_to_letter(self.before(start).chars().rev())
            && !leads_to_letter(self.after(start + 2).chars())
    }
}

fn leads_to_letter<I: Iterator<Item = char>>(chars: I) -> bool {
    for found in chars {
        if !unicode_case_ignorable(found) {
            return unicode_cased(found);
        }
    }
    false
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
impl ExactSizeIterator for ToLowercase {
    fn len(&self) -> usize {
        self.0.len()
    }
}
impl Display for ToLowercase {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_loose((*self).collect::<String>().as_str())
    }
}
