//! `Error`, and the box that any error converts to.

use crate::fmt::{self, Debug, Display, Formatter};
use crate::num::{ParseIntError, TryFromIntError};

pub trait Error: Debug + Display {}

impl Error for ParseIntError {}
impl Error for TryFromIntError {}
impl Error for fmt::Error {}

struct Message(String);

impl Error for Message {}
impl Debug for Message {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}
impl Display for Message {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(self.0.as_str())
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
