//! `{:?}`. A type of the library that neither implements nor derives `Debug` is refused when it is written.

use crate::collections::{BTreeMap, BTreeSet, VecDeque};
use crate::fmt::{self, Formatter, digits, display};
use crate::intrinsics::open_choice;
use crate::num::Integer;
use crate::ops::Range;
use crate::rc::Rc;

pub(crate) fn debug<T: Debug>(value: &T) -> String {
    T::debug_text(value)
}

/// A user's impl defines `fmt`, and all others `debug_text`.
pub trait Debug {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(self.debug_text().as_str())
    }
    fn debug_text(&self) -> String {
        let mut f = Formatter {
            text: String::new(),
        };
        let _ = <Self as Debug>::fmt(self, &mut f);
        f.text
    }
}

/// The steps of a derived `debug_text`.
pub(crate) fn with_field<T: Debug>(text: String, before: &str, field: &T) -> String {
    text + before + debug(field).as_str()
}
pub(crate) fn with_end(text: String, end: &str) -> String {
    text + end
}

fn listed<I: Iterator<Item = String>>(open: &str, items: I, close: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.enumerate() {
        text.push_str(if index == 0 { "" } else { ", " });
        text.push_str(item.as_str());
    }
    between(open, text, close)
}

fn between(open: &str, inside: String, close: &str) -> String {
    String::from(open) + inside.as_str() + close
}

fn escaped(found: char, quote: char) -> String {
    match found {
        '\0' => String::from("\\0"),
        '\t' => String::from("\\t"),
        '\n' => String::from("\\n"),
        '\r' => String::from("\\r"),
        _ if found == '\\' || found == quote => String::from("\\") + found.as_text(),
        ' '..='~' | '¡'..='¬' | '®'..='ÿ' => String::from(found),
        _ if found <= 'ÿ' || open_choice("whether `{:?}` escapes a character past U+00FF") => {
            between("\\u{", digits(found as u32, 16, b'a'), "}")
        }
        _ => String::from(found),
    }
}

impl<T: Integer> Debug for T {
    fn debug_text(&self) -> String {
        display(self)
    }
}
impl Debug for bool {
    fn debug_text(&self) -> String {
        display(self)
    }
}
impl Debug for char {
    fn debug_text(&self) -> String {
        between("'", escaped(*self, '\''), "'")
    }
}
impl Debug for str {
    fn debug_text(&self) -> String {
        between(
            "\"",
            self.chars().map(|found| escaped(found, '"')).collect(),
            "\"",
        )
    }
}
impl Debug for String {
    fn debug_text(&self) -> String {
        debug(&self.text)
    }
}

impl<T: Debug> Debug for &T {
    fn debug_text(&self) -> String {
        debug(&**self)
    }
}
impl<T: Debug> Debug for &mut T {
    fn debug_text(&self) -> String {
        debug(&**self)
    }
}
impl<T: Debug> Debug for Box<T> {
    fn debug_text(&self) -> String {
        debug(&**self)
    }
}

impl<T: Debug> Debug for [T] {
    fn debug_text(&self) -> String {
        listed("[", self.iter().map(|item| debug(item)), "]")
    }
}
impl<T: Debug, const N: usize> Debug for [T; N] {
    fn debug_text(&self) -> String {
        debug(self.as_slice())
    }
}
impl<T: Debug> Debug for Vec<T> {
    fn debug_text(&self) -> String {
        debug(&self.items)
    }
}
impl<T: Debug> Debug for VecDeque<T> {
    fn debug_text(&self) -> String {
        listed("[", self.iter().map(|item| debug(item)), "]")
    }
}
impl<T: Debug + Ord> Debug for BTreeSet<T> {
    fn debug_text(&self) -> String {
        listed("{", self.iter().map(|item| debug(item)), "}")
    }
}
impl<K: Debug + Ord, V: Debug> Debug for BTreeMap<K, V> {
    fn debug_text(&self) -> String {
        listed(
            "{",
            self.iter()
                .map(|(key, value)| with_field(debug(key), ": ", value)),
            "}",
        )
    }
}
impl<T: Debug> Debug for Rc<T> {
    fn debug_text(&self) -> String {
        debug(&self.0)
    }
}
impl<T: Debug> Debug for Range<T> {
    fn debug_text(&self) -> String {
        with_field(debug(&self.start), "..", &self.end)
    }
}
