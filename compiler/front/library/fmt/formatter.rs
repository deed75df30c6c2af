//! Where formatted text goes. It goes there piece by piece, since the user's code may run in between.

use crate::fmt::{Debug, Display, Result, Style};
use crate::intrinsics::{has_flags, print, retype, unspecified};

pub(crate) enum Piece {
    /// What std hands to `write_str`.
    Text(&str),
    /// What std hands to `write_char`.
    Char(char),
    /// Text that std may cut up or join in other ways.
    Loose(&str),
}

impl Piece {
    pub(crate) fn text(self) -> &str {
        match self {
            Piece::Text(text) | Piece::Loose(text) => text,
            Piece::Char(only) => only.as_text(),
        }
    }
}

pub struct Formatter {
    sink: Box<dyn FnMut(Piece) -> Result>,
    /// The compiler leaves it out unless `has_flags`.
    pub(crate) style: Style,
}

pub(crate) fn formatter(sink: Box<dyn FnMut(Piece) -> Result>) -> Formatter {
    if has_flags() {
        Formatter {
            sink,
            style: Style::plain(),
        }
    } else {
        retype(sink)
    }
}

impl Formatter {
    pub fn write_str(&mut self, text: &str) -> Result {
        (self.sink)(Piece::Text(text))
    }
    /// The holes of the arguments have flags of their own.
    pub fn write_fmt(&mut self, arguments: Arguments) -> Result {
        if has_flags() {
            self.with_style(Style::plain(), arguments.write)
        } else {
            (arguments.write)(self)
        }
    }
    pub(crate) fn write_loose(&mut self, text: &str) -> Result {
        (self.sink)(Piece::Loose(text))
    }
}

/// The text and the values of a `write!`.
#[derive(Clone, Copy)]
pub struct Arguments {
    pub(crate) write: &dyn Fn(&mut Formatter) -> Result,
}

pub(crate) fn arguments<F: Fn(&mut Formatter) -> Result>(write: F) -> Arguments {
    Arguments { write: &write }
}

impl Display for Arguments {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_fmt(*self)
    }
}
impl Debug for Arguments {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_fmt(*self)
    }
}

pub fn format(arguments: Arguments) -> String {
    text_of(arguments.write)
}

pub fn write<W: Write>(output: &mut W, arguments: Arguments) -> Result {
    let sink = |piece: Piece| match piece {
        Piece::Text(text) => W::write_str(output, text),
        Piece::Char(only) => W::write_char(output, only),
        Piece::Loose(text) => {
            unspecified("how formatted text is cut into calls of `write_str`");
            W::write_str(output, text)
        }
    };
    (arguments.write)(&mut formatter(Box::new(sink)))
}

pub trait Write {
    fn write_str(&mut self, text: &str) -> Result;
    fn write_char(&mut self, only: char) -> Result {
        Self::write_str(self, only.as_text())
    }
    fn write_fmt(&mut self, arguments: Arguments) -> Result {
        write(self, arguments)
    }
}

impl Write for Formatter {
    fn write_str(&mut self, text: &str) -> Result {
        (self.sink)(Piece::Text(text))
    }
    fn write_char(&mut self, only: char) -> Result {
        (self.sink)(Piece::Char(only))
    }
    fn write_fmt(&mut self, arguments: Arguments) -> Result {
        Formatter::write_fmt(self, arguments)
    }
}
impl Write for String {
    fn write_str(&mut self, text: &str) -> Result {
        self.push_str(text);
        Ok(())
    }
    fn write_fmt(&mut self, arguments: Arguments) -> Result {
        append(self, arguments.write)
    }
}
impl<W: Write> Write for &mut W {
    fn write_str(&mut self, text: &str) -> Result {
        W::write_str(*self, text)
    }
    fn write_char(&mut self, only: char) -> Result {
        W::write_char(*self, only)
    }
    fn write_fmt(&mut self, arguments: Arguments) -> Result {
        W::write_fmt(*self, arguments)
    }
}

fn append<F: FnOnce(&mut Formatter) -> Result>(text: &mut String, write: F) -> Result {
    let sink = |piece: Piece| {
        text.push_str(piece.text());
        Ok(())
    };
    write(&mut formatter(Box::new(sink)))
}

pub(crate) fn text_of<F: FnOnce(&mut Formatter) -> Result>(write: F) -> String {
    let mut text = String::new();
    assert!(
        append(&mut text, write).is_ok(),
        "a formatting trait implementation returned an error"
    );
    text
}

pub(crate) fn print_pieces<F: FnOnce(&mut Formatter) -> Result>(write: F) {
    let sink = |piece: Piece| {
        print(piece.text());
        Ok(())
    };
    let result = write(&mut formatter(Box::new(sink)));
    assert!(
        result.is_ok(),
        "a formatting trait implementation returned an error"
    );
}
