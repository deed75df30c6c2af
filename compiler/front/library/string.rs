//! `String`, which is a `str` that may change. Its capacity is left open.

mod conversions;

use crate::borrow::Cow;
use crate::fmt::{self, Display, Formatter, display};
use crate::intrinsics::{seq_append, seq_copy, seq_empty, seq_insert, seq_push, seq_remove};
use crate::ops::{Add, AddAssign, Deref, DerefMut, Index};
use crate::slice::Span;
use crate::str::{Chars, Utf8Error};
use crate::vec::{any_capacity, check_capacity, reserve_for};

#[derive(Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct String {
    pub(crate) text: str,
}

pub type Drain<'a> = Chars;

impl String {
    pub(crate) fn of(bytes: &[u8]) -> String {
        String {
            text: *<str>::of(bytes),
        }
    }
    pub fn new() -> String {
        String::of(&seq_empty())
    }
    pub fn with_capacity(capacity: usize) -> String {
        check_capacity::<u8>(capacity);
        String::new()
    }
    pub fn reserve(&mut self, additional: usize) {
        check_capacity::<u8>(self.len().strict_add(additional));
    }
    pub fn reserve_exact(&mut self, additional: usize) {
        self.reserve(additional);
    }
    pub fn capacity(&self) -> usize {
        any_capacity(self.len())
    }
    pub fn shrink_to(&mut self, capacity: usize) {}
    pub fn shrink_to_fit(&mut self) {}

    pub fn from_utf8(bytes: Vec<u8>) -> Result<String, FromUtf8Error> {
        match crate::str::from_utf8(&bytes.items) {
            Ok(text) => Ok(String { text: *text }),
            Err(error) => Err(FromUtf8Error { bytes, error }),
        }
    }
    pub unsafe fn from_utf8_unchecked(bytes: Vec<u8>) -> String {
        String {
            text: *crate::str::from_utf8_unchecked(&bytes.items),
        }
    }

    pub fn len(&self) -> usize {
        self.text.len()
    }
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }
    pub fn as_str(&self) -> &str {
        &self.text
    }
    pub fn as_mut_str(&mut self) -> &mut str {
        &mut self.text
    }
    pub fn as_bytes(&self) -> &[u8] {
        &self.text.bytes
    }
    pub fn into_bytes(self) -> Vec<u8> {
        Vec {
            items: self.text.bytes,
        }
    }
    pub fn into_boxed_str(self) -> Box<str> {
        Box::new(self.text)
    }
    pub fn leak(self) -> &mut str {
        crate::intrinsics::alloc(self.text)
    }

    pub fn push(&mut self, added: char) {
        if added.is_ascii() {
            self.text.bytes = seq_push(self.text.bytes, added as u8);
        } else {
            self.push_str(added.as_text());
        }
    }
    pub fn push_str(&mut self, added: &str) {
        self.text.bytes = seq_append(self.text.bytes, added.bytes);
    }
    pub fn extend_from_within<R: Span>(&mut self, range: R) {
        self.push_str(&String::from(&self.text[range]).text);
    }
    pub fn pop(&mut self) -> Option<char> {
        if self.is_empty() {
            return None;
        }
        let (last, start) = self.text.char_before(self.len());
        self.text = *self.text.before(start);
        Some(last)
    }

    pub fn insert(&mut self, index: usize, added: char) {
        if added.is_ascii() {
            assert!(self.text.is_char_boundary(index), "byte index is out of bounds or not a char boundary");
            self.text.bytes = seq_insert(self.text.bytes, index, added as u8);
        } else {
            self.insert_str(index, added.as_text());
        }
    }
    pub fn insert_str(&mut self, index: usize, added: &str) {
        self.replace_range(index..index, added);
    }
    pub fn remove(&mut self, index: usize) -> char {
        assert!(
            !self.text[index..].is_empty(),
            "cannot remove a char from the end of a string"
        );
        let (removed, end) = self.text.char_at(index);
        self.text.bytes = seq_remove(self.text.bytes, index, end);
        removed
    }
    pub fn replace_range<R: Span>(&mut self, range: R, with: &str) {
        let (start, end) = range.ends(self.len());
        assert!(
            self.text.get(range).is_some(),
            "byte range is out of bounds or not on char boundaries"
        );
        let rest = seq_copy(self.text.bytes.after(end));
        self.text.bytes = seq_append(seq_append(*self.text.bytes.before(start), with.bytes), rest);
    }
    pub fn drain<R: Span>(&mut self, range: R) -> Drain {
        let (start, end) = range.ends(self.len());
        let drained = String::from(&self.text[range]);
        self.text.bytes = seq_remove(self.text.bytes, start, end);
        drained.chars()
    }

    pub fn clear(&mut self) {
        self.text.bytes = seq_empty();
    }
    pub fn truncate(&mut self, len: usize) {
        if len < self.len() {
            self.text = self.text[..len];
        }
    }
    pub fn split_off(&mut self, at: usize) -> String {
        let (front, back) = self.text.split_at(at);
        let back = String::from(back);
        self.text = *front;
        back
    }
    pub fn retain<F: FnMut(char) -> bool>(&mut self, mut keep: F) {
        *self = self.text.chars().filter(|found| keep(*found)).collect();
    }
}

#[derive(Debug)]
pub struct FromUtf16Error(pub(crate) ());

impl Display for FromUtf16Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad("invalid utf-16: lone surrogate found")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FromUtf8Error {
    bytes: Vec<u8>,
    error: Utf8Error,
}

impl FromUtf8Error {
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes.items
    }
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
    pub fn utf8_error(&self) -> Utf8Error {
        self.error
    }
}
impl Display for FromUtf8Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(&self.error, f)
    }
}

pub trait ToString {
    fn to_string(&self) -> String;
}

impl<T: Display> ToString for T {
    fn to_string(&self) -> String {
        display(self)
    }
}

impl Clone for String {
    fn clone(&self) -> String {
        *self
    }
}
impl Default for String {
    fn default() -> String {
        String::new()
    }
}
impl Deref for String {
    type Target = str;
    fn deref(&self) -> &str {
        &self.text
    }
}
impl DerefMut for String {
    fn deref_mut(&mut self) -> &mut str {
        &mut self.text
    }
}
impl<R: Span> Index<R> for String {
    type Output = str;
    fn index(&self, range: R) -> &str {
        &self.text[range]
    }
}
impl AsRef<str> for String {
    fn as_ref(&self) -> &str {
        &self.text
    }
}
impl AsRef<[u8]> for String {
    fn as_ref(&self) -> &[u8] {
        &self.text.bytes
    }
}

impl From<&str> for String {
    fn from(text: &str) -> String {
        String {
            text: crate::primitive::str {
                bytes: seq_copy(&text.bytes),
            },
        }
    }
}
impl From<&String> for String {
    fn from(text: &String) -> String {
        *text
    }
}
impl From<char> for String {
    fn from(only: char) -> String {
        String {
            text: *only.as_text(),
        }
    }
}
impl From<String> for Vec<u8> {
    fn from(text: String) -> Vec<u8> {
        text.into_bytes()
    }
}
impl From<&str> for Vec<u8> {
    fn from(text: &str) -> Vec<u8> {
        text.bytes.to_vec()
    }
}

impl PartialEq<str> for String {
    fn eq(&self, other: &str) -> bool {
        self.text == *other
    }
}
impl PartialEq<&str> for String {
    fn eq(&self, other: &&str) -> bool {
        self.text == **other
    }
}
impl PartialEq<String> for str {
    fn eq(&self, other: &String) -> bool {
        *self == other.text
    }
}
impl PartialEq<String> for &str {
    fn eq(&self, other: &String) -> bool {
        **self == other.text
    }
}

impl Add<&str> for String {
    type Output = String;
    fn add(mut self, added: &str) -> String {
        self.push_str(added);
        self
    }
}
impl AddAssign<&str> for String {
    fn add_assign(&mut self, added: &str) {
        self.push_str(added);
    }
}

/// What a string can be collected from.
pub(crate) trait Piece {
    const IS_CHAR: bool = false;
    fn piece(self) -> &str;
    fn add_to(self, text: &mut String) {
        text.push_str(self.piece());
    }
}

impl Piece for char {
    const IS_CHAR: bool = true;
    fn piece(self) -> &str {
        self.as_text()
    }
    fn add_to(self, text: &mut String) {
        text.push(self);
    }
}
impl Piece for &char {
    const IS_CHAR: bool = true;
    fn piece(self) -> &str {
        (*self).as_text()
    }
    fn add_to(self, text: &mut String) {
        text.push(*self);
    }
}
impl Piece for &str {
    fn piece(self) -> &str {
        self
    }
}
impl Piece for String {
    fn piece(self) -> &str {
        &self.text
    }
}
impl Piece for Box<str> {
    fn piece(self) -> &str {
        &*self
    }
}
impl Piece for Cow<str> {
    fn piece(self) -> &str {
        &*self
    }
}

impl<P: Piece> Extend<P> for String {
    fn extend<I: IntoIterator<Item = P>>(&mut self, pieces: I) {
        let pieces = pieces.into_iter();
        if P::IS_CHAR {
            reserve_for::<u8, I::IntoIter>(&pieces);
        }
        for piece in pieces {
            P::add_to(piece, self);
        }
    }
}
impl<P: Piece> FromIterator<P> for String {
    fn from_iter<I: IntoIterator<Item = P>>(pieces: I) -> String {
        let pieces = pieces.into_iter();
        if P::IS_CHAR {
            reserve_for::<u8, I::IntoIter>(&pieces);
        }
        let mut text = String::new();
        for piece in pieces {
            P::add_to(piece, &mut text);
        }
        text
    }
}
