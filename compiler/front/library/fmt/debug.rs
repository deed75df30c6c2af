//! `{:?}`. A type of the library that neither implements nor derives `Debug` is refused when it is written.

use crate::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use crate::fmt::{Display, Formatter, Result, print_pieces, text_of};
use crate::hash::Hash;
use crate::intrinsics::{has_custom_debug, has_flags, print};
use crate::num::Integer;
use crate::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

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

/// A field on a line of its own.
pub(crate) fn with_line<T: Debug>(
    so_far: Result,
    f: &mut Formatter,
    label: &str,
    field: &T,
) -> Result {
    so_far?;
    f.indented(true, |f| {
        with_end(with_field(Ok(()), f, label, field), f, ",\n")
    })
}
pub(crate) fn with_padded(so_far: Result, f: &mut Formatter, text: &str) -> Result {
    so_far?;
    f.pad(text)
}
pub(crate) fn is_pretty(f: &mut Formatter) -> bool {
    f.alternate()
}

fn between(open: &str, inside: String, close: &str) -> String {
    String::from(open) + inside.as_str() + close
}

impl<T: Integer> Debug for T {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if has_flags() {
            if f.style.debug_base != ' ' {
                return f.write_in_base(self, '?');
            }
        }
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
        f.write_loose(between("'", (*self).escaped('\''), "'").as_str())
    }
}
impl Debug for str {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let inside = self.chars().map(|found| found.escaped('"')).collect();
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
        f.debug_map().entries(self.iter()).finish()
    }
}
impl<T: Debug> Debug for Range<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        with_field(T::fmt(&self.start, f), f, "..", &self.end)
    }
}
impl<T: Debug> Debug for RangeFrom<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        with_end(T::fmt(&self.start, f), f, "..")
    }
}
impl<T: Debug> Debug for RangeTo<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        with_field(Ok(()), f, "..", &self.end)
    }
}
impl<T: Debug> Debug for RangeToInclusive<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        with_field(Ok(()), f, "..=", &self.end)
    }
}
impl Debug for RangeFull {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_loose("..")
    }
}
impl<K: Debug + Eq + Hash, V: Debug> Debug for HashMap<K, V> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
impl<T: Debug + Eq + Hash> Debug for HashSet<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
impl<T: Debug + Ord> Debug for BinaryHeap<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
impl<T: Debug> Debug for RangeInclusive<T> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let both = with_field(T::fmt(&self.start, f), f, "..=", &self.end);
        with_end(both, f, if self.exhausted { " (exhausted)" } else { "" })
    }
}
