//! `Cursor`: bytes, and a position that may lie past their end.

use crate::intrinsics::{seq_append, seq_slice_mut};
use crate::io::write::fill;
use crate::io::{BufRead, Error, ErrorKind, Read, Result, Write};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cursor<T> {
    inner: T,
    pos: u64,
}

impl<T> Cursor<T> {
    pub fn new(inner: T) -> Cursor<T> {
        Cursor { inner, pos: 0 }
    }
    pub fn into_inner(self) -> T {
        self.inner
    }
    pub fn get_ref(&self) -> &T {
        &self.inner
    }
    pub fn get_mut(&mut self) -> &mut T {
        &mut self.inner
    }
    pub fn position(&self) -> u64 {
        self.pos
    }
    pub fn set_position(&mut self, position: u64) {
        self.pos = position;
    }
}

impl<T: AsRef<[u8]>> Cursor<T> {
    fn rest(&self) -> &[u8] {
        let all = T::as_ref(&self.inner);
        all.after(all.len().min(self.pos as usize))
    }
    /// Reads from the rest as a slice, and moves past what that takes.
    fn advance<A, F: FnOnce(&mut &[u8]) -> A>(&mut self, read: F) -> A {
        let mut rest = self.rest();
        let before = rest.len();
        let outcome = read(&mut rest);
        self.pos += (before - rest.len()) as u64;
        outcome
    }
}

impl<T: AsRef<[u8]>> Read for Cursor<T> {
    fn read(&mut self, room: &mut [u8]) -> Result<usize> {
        self.advance(|rest| Read::read(rest, room))
    }
    fn read_exact(&mut self, room: &mut [u8]) -> Result<()> {
        let outcome = self.advance(|rest| Read::read_exact(rest, room));
        if outcome.is_err() {
            self.pos = T::as_ref(&self.inner).len() as u64;
        }
        outcome
    }
    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
        self.advance(|rest| Read::read_to_end(rest, bytes))
    }
    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        self.advance(|rest| Read::read_to_string(rest, text))
    }
}
impl<T: AsRef<[u8]>> BufRead for Cursor<T> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(self.rest())
    }
    fn consume(&mut self, count: usize) {
        self.pos = self.pos.wrapping_add(count as u64);
    }
}

fn overwrite(all: &mut [u8], position: &mut u64, bytes: &[u8]) -> usize {
    let start = all.len().min(*position as usize);
    let count = fill(seq_slice_mut(all, start, all.len()), bytes);
    *position += count as u64;
    count
}

/// A gap before the position fills with zeros.
fn overwrite_and_grow(all: &mut Vec<u8>, position: &mut u64, bytes: &[u8]) -> usize {
    if all.len() < *position as usize {
        all.resize(*position as usize, 0);
    }
    let count = overwrite(&mut all.items, position, bytes);
    all.items = seq_append(all.items, *bytes.after(count));
    *position += (bytes.len() - count) as u64;
    bytes.len()
}

impl Write for Cursor<Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        Ok(overwrite_and_grow(&mut self.inner, &mut self.pos, bytes))
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        overwrite_and_grow(&mut self.inner, &mut self.pos, bytes);
        Ok(())
    }
}
impl Write for Cursor<&mut Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        Ok(overwrite_and_grow(self.inner, &mut self.pos, bytes))
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        overwrite_and_grow(self.inner, &mut self.pos, bytes);
        Ok(())
    }
}
impl Write for Cursor<&mut [u8]> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        Ok(overwrite(self.inner, &mut self.pos, bytes))
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}
impl<const N: usize> Write for Cursor<[u8; N]> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        Ok(overwrite(&mut self.inner, &mut self.pos, bytes))
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeekFrom {
    Start(u64),
    End(i64),
    Current(i64),
}

pub trait Seek {
    fn seek(&mut self, to: SeekFrom) -> Result<u64>;
    fn rewind(&mut self) -> Result<()> {
        Self::seek(self, SeekFrom::Start(0))?;
        Ok(())
    }
    fn stream_position(&mut self) -> Result<u64> {
        Self::seek(self, SeekFrom::Current(0))
    }
}

impl<T: AsRef<[u8]>> Seek for Cursor<T> {
    fn seek(&mut self, to: SeekFrom) -> Result<u64> {
        let (base, offset) = match to {
            SeekFrom::Start(position) => (position, 0),
            SeekFrom::End(offset) => (T::as_ref(&self.inner).len() as u64, offset),
            SeekFrom::Current(offset) => (self.pos, offset),
        };
        let Some(position) = base.checked_add_signed(offset) else {
            return Err(Error::of_std(
                ErrorKind::InvalidInput,
                "invalid seek to a negative or overflowing position",
            ));
        };
        self.pos = position;
        Ok(position)
    }
}
impl<T: Seek> Seek for &mut T {
    fn seek(&mut self, to: SeekFrom) -> Result<u64> {
        T::seek(&mut **self, to)
    }
    fn rewind(&mut self) -> Result<()> {
        T::rewind(&mut **self)
    }
    fn stream_position(&mut self) -> Result<u64> {
        T::stream_position(&mut **self)
    }
}
impl<T: Seek> Seek for Box<T> {
    fn seek(&mut self, to: SeekFrom) -> Result<u64> {
        T::seek(&mut **self, to)
    }
    fn rewind(&mut self) -> Result<()> {
        T::rewind(&mut **self)
    }
    fn stream_position(&mut self) -> Result<u64> {
        T::stream_position(&mut **self)
    }
}
