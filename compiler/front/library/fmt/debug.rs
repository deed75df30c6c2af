//! `{:?}`. A type of the library that neither implements nor derives `Debug` is refused when it is written.

use crate::collections::{BTreeMap, BTreeSet, VecDeque};
use crate::fmt::{Display, Formatter, Result, digits, print_pieces, text_of};
use crate::intrinsics::{has_custom_debug, open_choice, print};
use crate::num::Integer;
use crate::ops::Range;

pub trait Debug {
    fn fmt(&self, f: &mut Formatter) -> Result;
}

/// `{:?}` in `format!`
pub(crate) fn debug<T: Debug>(value: &T) -> String {
    text_of(|f| T::fmt(value, f))
}

/// `{:?}` in `print!`
pub(crate) fn print_debug<T: Debug>(value: &T) {
    if has_custom_debug::<T>() {
        print_pieces(|f| T::fmt(value, f));
    } else {
        print(&debug(value).text);
    }
}

// The steps of a derived `fmt`. Each is given the result of the one before.
pub(crate) fn with_start() -> Result {
    Ok(())
}
pub(crate) fn with_field<T: Debug>(
    so_far: Result,
    f: &mut Formatter,
    before: &str,
    field: &T,
) -> Result {
    with_end(so_far, f, before)?;
    T::fmt(field, f)
}
pub(crate) fn with_end(so_far: Result, f: &mut Formatter, end: &str) -> Result {
    so_far?;
    f.write_loose(end)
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
    fn fmt(&self, f: &mut Formatter) -> Result {
        <T as Display>::fmt(self, f)
    }
}
impl Debug for bool {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <bool as Display>::fmt(self, f)
    }
}
impl Debug for char {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_loose(between("'", escaped(*self, '\''), "'").as_str())
    }
}
impl Debug for str {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let inside = self.chars().map(|found| escaped(found, '"')).collect();
        f.write_loose(between("\"", inside, "\"").as_str())
    }
}
impl Debug for String {
    fn fmt(&self, f: &mut Formatter) -> Result {
        <str as Debug>::fmt(&self.text, f)
    }
}

impl<T: Debug> Debug for &T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        T::fmt(&**self, f)
    }
}
impl<T: Debug> Debug for &mut T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        T::fmt(&**self, f)
    }
}
impl<T: Debug> Debug for Box<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        T::fmt(&**self, f)
    }
}

impl<T: Debug> Debug for [T] {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
impl<T: Debug, const N: usize> Debug for [T; N] {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
impl<T: Debug> Debug for Vec<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
impl<T: Debug> Debug for VecDeque<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
impl<T: Debug> Debug for crate::collections::LinkedList<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
impl<T: Debug + Ord> Debug for BTreeSet<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
impl<K: Debug + Ord, V: Debug> Debug for BTreeMap<K, V> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut result = f.write_loose("{");
        for (index, (key, value)) in self.iter().enumerate() {
            result = with_field(result, f, if index == 0 { "" } else { ", " }, key);
            result = with_field(result, f, ": ", value);
        }
        with_end(result, f, "}")
    }
}
impl<T: Debug> Debug for Range<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        with_field(T::fmt(&self.start, f), f, "..", &self.end)
    }
}
