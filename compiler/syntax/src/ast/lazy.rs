//! The library's functions stay text or bytes until they are needed, since a program reaches few of them.

use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Function, Visibility};
use crate::{Name, Span, reader};

#[derive(Debug, Serialize, Deserialize)]
pub struct LazyFunction {
    pub name: Name,
    state: State,
}

#[derive(Debug, Serialize, Deserialize)]
enum State {
    Read(Box<Function>),
    /// For a constant or a mere signature, which is as short as its text and quicker to read.
    Encoded {
        bytes: Box<[u8]>,
        #[serde(skip)]
        read: OnceCell<Box<Function>>,
    },
    Unread {
        visibility: Visibility,
        /// From the word `fn` on.
        text: Box<str>,
        /// With the text's offset, so that each place in the library keeps a span of its own.
        start: u32,
        #[serde(skip)]
        read: OnceCell<Box<Function>>,
    },
}

impl LazyFunction {
    pub(crate) fn ready(function: Function) -> Rc<LazyFunction> {
        Rc::new(LazyFunction {
            name: function.ident.name.clone(),
            state: State::Read(Box::new(function)),
        })
    }

    pub(crate) fn encoded(function: Function) -> Rc<LazyFunction> {
        let bytes =
            postcard::to_allocvec(&function).expect("the library has nothing that is refused");
        Rc::new(LazyFunction {
            name: function.ident.name,
            state: State::Encoded {
                bytes: bytes.into(),
                read: OnceCell::new(),
            },
        })
    }

    /// Drops the text's indentation and comments, which every visitor of the page would download.
    pub(crate) fn unread(
        name: Name,
        visibility: Visibility,
        text: &str,
        span: Span,
    ) -> Rc<LazyFunction> {
        let lines: Vec<&str> = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.starts_with("//"))
            .collect();
        let (text, start) = (lines.join("\n").into(), span.start);
        Rc::new(LazyFunction {
            name,
            state: State::Unread {
                visibility,
                text,
                start,
                read: OnceCell::new(),
            },
        })
    }
}

impl Deref for LazyFunction {
    type Target = Function;

    fn deref(&self) -> &Function {
        match &self.state {
            State::Read(function) => function,
            State::Encoded { bytes, read } => read
                .get_or_init(|| postcard::from_bytes(bytes).expect("the build encoded a function")),
            State::Unread {
                visibility,
                text,
                start,
                read,
            } => read.get_or_init(|| Box::new(reader::library_function(text, *start, *visibility))),
        }
    }
}
