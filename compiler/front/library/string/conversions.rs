//! Conversions and comparisons among `String`, `Box<str>` and `Cow<str>`.

use crate::borrow::Cow;
use crate::ops::{Add, AddAssign};
use crate::string::{FromUtf8Error, Piece};

impl From<&mut str> for String {
    fn from(text: &mut str) -> Self {
        String { text: *text }
    }
}
impl From<Box<str>> for String {
    fn from(text: Box<str>) -> Self {
        String { text: *text }
    }
}
impl From<Cow<str>> for String {
    fn from(text: Cow<str>) -> Self {
        text.into_owned()
    }
}
impl TryFrom<Vec<u8>> for String {
    type Error = FromUtf8Error;
    fn try_from(bytes: Vec<u8>) -> Result<String, FromUtf8Error> {
        String::from_utf8(bytes)
    }
}

impl From<&mut str> for Box<str> {
    fn from(text: &mut str) -> Self {
        Box::new(*text)
    }
}
impl From<Cow<str>> for Box<str> {
    fn from(text: Cow<str>) -> Self {
        Box::new(*text)
    }
}
impl<P: Piece> FromIterator<P> for Box<str> {
    fn from_iter<I: IntoIterator<Item = P>>(pieces: I) -> Box<str> {
        String::from_iter(pieces).into_boxed_str()
    }
}

impl From<&String> for Cow<str> {
    fn from(text: &String) -> Self {
        Cow::Borrowed(&text.text)
    }
}
impl<P: Piece> FromIterator<P> for Cow<str> {
    fn from_iter<I: IntoIterator<Item = P>>(pieces: I) -> Cow<str> {
        Cow::Owned(String::from_iter(pieces))
    }
}
impl PartialEq<str> for Cow<str> {
    fn eq(&self, other: &str) -> bool {
        **self == *other
    }
}
impl PartialEq<String> for Cow<str> {
    fn eq(&self, other: &String) -> bool {
        **self == other.text
    }
}
impl PartialEq<Cow<str>> for str {
    fn eq(&self, other: &Cow<str>) -> bool {
        *self == **other
    }
}
impl PartialEq<Cow<str>> for &str {
    fn eq(&self, other: &Cow<str>) -> bool {
        **self == **other
    }
}
impl PartialEq<Cow<str>> for String {
    fn eq(&self, other: &Cow<str>) -> bool {
        self.text == **other
    }
}

// Nothing is copied while one of the two is empty.
impl AddAssign<Cow<str>> for Cow<str> {
    fn add_assign(&mut self, added: Cow<str>) {
        if self.is_empty() {
            *self = added;
        } else if !added.is_empty() {
            self.to_mut().push_str(&*added);
        }
    }
}
impl AddAssign<&str> for Cow<str> {
    fn add_assign(&mut self, added: &str) {
        *self += Cow::<str>::Borrowed(added);
    }
}
impl Add<Cow<str>> for Cow<str> {
    type Output = Cow<str>;
    fn add(mut self, added: Cow<str>) -> Cow<str> {
        self += added;
        self
    }
}
impl Add<&str> for Cow<str> {
    type Output = Cow<str>;
    fn add(mut self, added: &str) -> Cow<str> {
        self += added;
        self
    }
}
