//! The standard streams, which never fail, and `sink`. What goes to `stderr` is not compared.

use crate::fmt::{Arguments, print_pieces};
use crate::intrinsics::{print, unspecified};
use crate::io::{Result, Write};
use crate::str::from_utf8;

pub struct Stdout;
pub struct StdoutLock<'a>;
pub struct Stderr;
pub struct StderrLock<'a>;
#[derive(Clone, Copy, Debug, Default)]
pub struct Sink;

pub fn stdout() -> Stdout {
    Stdout
}
pub fn stderr() -> Stderr {
    Stderr
}
pub fn sink() -> Sink {
    Sink
}

impl Stdout {
    pub fn lock(&self) -> StdoutLock<'static> {
        StdoutLock
    }
}
impl Stderr {
    pub fn lock(&self) -> StderrLock<'static> {
        StderrLock
    }
}

fn print_bytes(bytes: &[u8]) -> Result<()> {
    match from_utf8(bytes) {
        Ok(text) => print(text),
        Err(_) => unspecified("how bytes that are not UTF-8 are printed"),
    }
    Ok(())
}

fn some_of(bytes: &[u8]) -> Result<usize> {
    unspecified("how much one `write` to a standard stream takes");
    Ok(bytes.len())
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        print_bytes(bytes)?;
        some_of(bytes)
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        print_bytes(bytes)
    }
    fn write_fmt(&mut self, arguments: Arguments) -> Result<()> {
        print_pieces(arguments.write);
        Ok(())
    }
}
impl Write for StdoutLock {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        print_bytes(bytes)?;
        some_of(bytes)
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        print_bytes(bytes)
    }
    fn write_fmt(&mut self, arguments: Arguments) -> Result<()> {
        print_pieces(arguments.write);
        Ok(())
    }
}
impl Write for Stderr {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        some_of(bytes)
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(())
    }
}
impl Write for StderrLock {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        some_of(bytes)
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(())
    }
}
impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        Ok(bytes.len())
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(())
    }
    fn write_fmt(&mut self, arguments: Arguments) -> Result<()> {
        Ok(())
    }
}
