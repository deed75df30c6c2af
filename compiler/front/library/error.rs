//! `Error`, and the box that any error converts to.

use crate::any::{downcast_box, downcast_mut_of, downcast_ref_of};
use crate::array::TryFromSliceError;
use crate::borrow::Cow;
use crate::char::{CharTryFromError, DecodeUtf16Error, ParseCharError, TryFromCharError};
use crate::convert::Infallible;
use crate::fmt::{self, Debug, Display, Formatter, debug, display};
use crate::intrinsics::{leak, seq_empty, seq_push};
use crate::marker::Concrete;
use crate::num::{ParseFloatError, ParseIntError, TryFromIntError};
use crate::str::{ParseBoolError, Utf8Error};
use crate::string::{FromUtf8Error, FromUtf16Error};

pub trait Error: Debug + Display {
    fn source(&self) -> Option<&dyn Error> {
        None
    }
}

impl dyn Error {
    pub fn is<T: Error>(&self) -> bool {
        self.downcast_ref::<T>().is_some()
    }
    pub fn downcast_ref<T: Error>(&self) -> Option<&T> {
        downcast_ref_of::<dyn Error, T>(self)
    }
    pub fn downcast_mut<T: Error>(&mut self) -> Option<&mut T> {
        downcast_mut_of::<dyn Error, T>(self)
    }
    pub fn downcast<T: Error>(self: Box<dyn Error>) -> Result<Box<T>, Box<dyn Error>> {
        downcast_box(self)
    }
}

impl Error for CharTryFromError {}
impl Error for DecodeUtf16Error {}
impl Error for FromUtf8Error {}
impl Error for FromUtf16Error {}
impl Error for Infallible {}
impl Error for ParseBoolError {}
impl Error for ParseCharError {}
impl Error for ParseFloatError {}
impl Error for ParseIntError {}
impl Error for TryFromCharError {}
impl Error for TryFromIntError {}
impl Error for TryFromSliceError {}
impl Error for Utf8Error {}
impl Error for fmt::Error {}
impl<E: Error + Concrete> Error for Box<E> {
    fn source(&self) -> Option<&dyn Error> {
        E::source(&**self)
    }
}
impl<E: Error> Error for &E {
    fn source(&self) -> Option<&dyn Error> {
        E::source(*self)
    }
}

impl Display for Infallible {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {}
    }
}
impl Debug for Infallible {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {}
    }
}
impl Display for TryFromSliceError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad("could not convert slice to array")
    }
}

struct Message(String);

impl Error for Message {}
impl Debug for Message {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}
impl Display for Message {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(self.0.as_str())
    }
}

impl<E: Error> From<E> for Box<dyn Error> {
    fn from(error: E) -> Box<dyn Error> {
        Box::new(error)
    }
}
impl From<String> for Box<dyn Error> {
    fn from(text: String) -> Box<dyn Error> {
        Box::new(Message(text))
    }
}
impl From<&str> for Box<dyn Error> {
    fn from(text: &str) -> Box<dyn Error> {
        Box::new(Message(String::from(text)))
    }
}
impl From<Cow<str>> for Box<dyn Error> {
    fn from(text: Cow<str>) -> Self {
        Box::new(Message(text.into_owned()))
    }
}

/// What is compared of an error that the entry function gives its caller.
pub(crate) struct ErrorText {
    display: &str,
    debug: &str,
    /// The same two for each error along `source`.
    sources: [(&str, &str)],
}

pub(crate) trait Hidden {
    fn text(&self) -> ErrorText;
}
impl Hidden for Box<dyn Error> {
    fn text(&self) -> ErrorText {
        text_of(&**self)
    }
}
impl Hidden for crate::io::Error {
    fn text(&self) -> ErrorText {
        text_of(self)
    }
}

fn text_of<E: Error>(error: &E) -> ErrorText {
    let mut text = ErrorText {
        display: &display(error).text,
        debug: &debug(error).text,
        sources: seq_empty(),
    };
    let mut next = E::source(error);
    while let Some(source) = next {
        text.sources = seq_push(text.sources, (&display(source).text, &debug(source).text));
        next = source.source();
    }
    text
}

pub(crate) fn with_error_text<T, E: Hidden>(result: Result<T, E>) -> Result<T, ErrorText> {
    match result {
        Ok(value) => Ok(value),
        Err(error) => {
            let text = error.text();
            leak(error);
            Err(text)
        }
    }
}

/// The compiler writes its body: `with_error_text` of a call of the entry function.
pub(crate) fn entry_with_error_text() {}
