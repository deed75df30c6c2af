//! Reading and writing bytes in memory. `stdout` prints, and nothing else leaves the program.

mod cursor;
mod error;
mod read;
mod streams;
mod write;

pub use crate::io::cursor::{Cursor, Seek, SeekFrom};
pub use crate::io::error::{Error, ErrorKind};
pub use crate::io::read::{BufRead, Bytes, Lines, Read, read_to_string};
pub use crate::io::streams::{Sink, Stderr, StderrLock, Stdout, StdoutLock, sink, stderr, stdout};
pub use crate::io::write::Write;

pub type Result<T> = crate::result::Result<T, Error>;

pub mod prelude {
    pub use crate::io::{BufRead, Read, Seek, Write};
}
