//! `{:?}`, for std's own types.

use crate::cmp::Ordering;
use crate::fmt::{digits, display};
use crate::intrinsics::open_choice;
use crate::num::Integer;

pub(crate) fn debug<T: StdDebug>(value: &T) -> String {
    T::debug_text(value)
}

pub(crate) trait StdDebug {
    fn debug_text(&self) -> String;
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

impl<T: Integer> StdDebug for T {
    fn debug_text(&self) -> String {
        display(self)
    }
}
impl StdDebug for bool {
    fn debug_text(&self) -> String {
        display(self)
    }
}
impl StdDebug for char {
    fn debug_text(&self) -> String {
        between("'", escaped(*self, '\''), "'")
    }
}
impl StdDebug for str {
    fn debug_text(&self) -> String {
        between("\"", self.chars().map(|found| escaped(found, '"')).collect(), "\"")
    }
}
impl StdDebug for String {
    fn debug_text(&self) -> String {
        debug(&self.text)
    }
}
impl StdDebug for Ordering {
    fn debug_text(&self) -> String {
        String::from(match *self {
            Ordering::Less => "Less",
            Ordering::Equal => "Equal",
            Ordering::Greater => "Greater",
        })
    }
}

impl<T: StdDebug> StdDebug for &T {
    fn debug_text(&self) -> String {
        debug(&**self)
    }
}
impl<T: StdDebug> StdDebug for &mut T {
    fn debug_text(&self) -> String {
        debug(&**self)
    }
}
impl<T: StdDebug> StdDebug for Box<T> {
    fn debug_text(&self) -> String {
        debug(&**self)
    }
}

impl<T: StdDebug> StdDebug for Option<T> {
    fn debug_text(&self) -> String {
        match self {
            Some(value) => between("Some(", debug(value), ")"),
            None => String::from("None"),
        }
    }
}
impl<T: StdDebug, E: StdDebug> StdDebug for Result<T, E> {
    fn debug_text(&self) -> String {
        match self {
            Ok(value) => between("Ok(", debug(value), ")"),
            Err(error) => between("Err(", debug(error), ")"),
        }
    }
}

impl<T: StdDebug> StdDebug for [T] {
    fn debug_text(&self) -> String {
        let mut text = String::new();
        for index in 0..self.len() {
            text.push_str(if index == 0 { "" } else { ", " });
            text.push_str(debug(&self[index]).as_str());
        }
        between("[", text, "]")
    }
}
impl<T: StdDebug, const N: usize> StdDebug for [T; N] {
    fn debug_text(&self) -> String {
        debug(self.as_slice())
    }
}
impl<T: StdDebug> StdDebug for Vec<T> {
    fn debug_text(&self) -> String {
        debug(&self.items)
    }
}

impl StdDebug for () {
    fn debug_text(&self) -> String {
        String::from("()")
    }
}
impl<A: StdDebug, B: StdDebug> StdDebug for (A, B) {
    fn debug_text(&self) -> String {
        between("(", [debug(&self.0), debug(&self.1)].join(", "), ")")
    }
}
impl<A: StdDebug, B: StdDebug, C: StdDebug> StdDebug for (A, B, C) {
    fn debug_text(&self) -> String {
        between("(", [debug(&self.0), debug(&self.1), debug(&self.2)].join(", "), ")")
    }
}
