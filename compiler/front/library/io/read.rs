//! `Read` and `BufRead`, and the slice of bytes that has them.

use crate::intrinsics::{is_library, seq_slice_mut, unspecified};
use crate::io::write::fill;
use crate::io::{Error, ErrorKind, Result};
use crate::iter::flags::{LEAVES_TRACE, RESUMES, RUNS_CODE};
use crate::str::from_utf8;

pub trait Read {
    fn read(&mut self, room: &mut [u8]) -> Result<usize>;

    fn read_exact(&mut self, mut room: &mut [u8]) -> Result<()> {
        while !room.is_empty() {
            match read_patiently(self, room)? {
                0 => return Err(ended_early()),
                count => room = seq_slice_mut(room, count, room.len()),
            }
        }
        Ok(())
    }
    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
        unspecified("how much room `read_to_end` gives to `read`");
        let (start, mut room) = (bytes.len(), [0]);
        while read_patiently(self, &mut room)? > 0 {
            bytes.push(room[0]);
        }
        Ok(bytes.len() - start)
    }
    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        unspecified("how much room `read_to_end` gives to `read`");
        let mut bytes = Vec::new();
        let outcome = Self::read_to_end(self, &mut bytes);
        append_text(text, &bytes, outcome)
    }

    fn bytes(self) -> Bytes<Self>
    where
        Self: Sized,
    {
        Bytes(self)
    }
    fn by_ref(&mut self) -> &mut Self {
        self
    }
}

pub fn read_to_string<R: Read>(mut reader: R) -> Result<String> {
    let mut text = String::new();
    R::read_to_string(&mut reader, &mut text)?;
    Ok(text)
}

fn ended_early() -> Error {
    Error::of_std(ErrorKind::UnexpectedEof, "failed to fill whole buffer")
}

/// Tries again after an interruption.
fn read_patiently<R: Read>(reader: &mut R, room: &mut [u8]) -> Result<usize> {
    loop {
        match R::read(reader, room) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}

/// Adds the bytes that a read gave, unless they are no text.
fn append_text(text: &mut String, bytes: &[u8], outcome: Result<usize>) -> Result<usize> {
    let Ok(added) = from_utf8(bytes) else {
        outcome?;
        return Err(Error::of_std(
            ErrorKind::InvalidData,
            "stream did not contain valid UTF-8",
        ));
    };
    text.push_str(added);
    outcome
}

pub trait BufRead: Read {
    fn fill_buf(&mut self) -> Result<&[u8]>;
    fn consume(&mut self, count: usize);

    fn read_until(&mut self, last: u8, bytes: &mut Vec<u8>) -> Result<usize> {
        let start = bytes.len();
        loop {
            let ready = match Self::fill_buf(self) {
                Ok(ready) => ready,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let found = ready.iter().position(|byte| *byte == last);
            let count = found.map_or(ready.len(), |index| index + 1);
            bytes.extend_from_slice(ready.before(count));
            Self::consume(self, count);
            if found.is_some() || count == 0 {
                return Ok(bytes.len() - start);
            }
        }
    }
    fn read_line(&mut self, text: &mut String) -> Result<usize> {
        if !is_library::<Self>() {
            unspecified("whether `read_line` calls your `read_until`");
        }
        let mut bytes = Vec::new();
        let outcome = Self::read_until(self, b'\n', &mut bytes);
        append_text(text, &bytes, outcome)
    }
    fn lines(self) -> Lines<Self>
    where
        Self: Sized,
    {
        Lines(self)
    }
}

pub struct Bytes<R>(R);

impl<R: Read> Iterator for Bytes<R> {
    type Item = Result<u8>;
    const FLAGS: u16 = RUNS_CODE | LEAVES_TRACE | RESUMES;
    fn next(&mut self) -> Option<Result<u8>> {
        let mut room = [0];
        match read_patiently(&mut self.0, &mut room) {
            Ok(0) => None,
            Ok(_) => Some(Ok(room[0])),
            Err(error) => Some(Err(error)),
        }
    }
}

pub struct Lines<B>(B);

impl<B: BufRead> Iterator for Lines<B> {
    type Item = Result<String>;
    const FLAGS: u16 = RUNS_CODE | LEAVES_TRACE | RESUMES;
    fn next(&mut self) -> Option<Result<String>> {
        let mut line = String::new();
        match B::read_line(&mut self.0, &mut line) {
            Ok(0) => None,
            Ok(_) => Some(Ok(String::from(crate::str::without_line_ending(
                &line.text,
            )))),
            Err(error) => Some(Err(error)),
        }
    }
}

impl Read for &[u8] {
    fn read(&mut self, room: &mut [u8]) -> Result<usize> {
        let count = fill(room, *self);
        *self = self.after(count);
        Ok(count)
    }
    fn read_exact(&mut self, room: &mut [u8]) -> Result<()> {
        if room.len() > self.len() {
            *self = self.after(self.len());
            return Err(ended_early());
        }
        Self::read(self, room)?;
        Ok(())
    }
    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
        let count = self.len();
        bytes.extend_from_slice(*self);
        *self = self.after(count);
        Ok(count)
    }
    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        let count = append_text(text, *self, Ok(self.len()))?;
        *self = self.after(count);
        Ok(count)
    }
}
impl BufRead for &[u8] {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(*self)
    }
    fn consume(&mut self, count: usize) {
        *self = self.after(count);
    }
}
impl<T: Read> Read for &mut T {
    fn read(&mut self, room: &mut [u8]) -> Result<usize> {
        T::read(&mut **self, room)
    }
    fn read_exact(&mut self, room: &mut [u8]) -> Result<()> {
        T::read_exact(&mut **self, room)
    }
    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
        T::read_to_end(&mut **self, bytes)
    }
    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        T::read_to_string(&mut **self, text)
    }
}
impl<T: Read> Read for Box<T> {
    fn read(&mut self, room: &mut [u8]) -> Result<usize> {
        T::read(&mut **self, room)
    }
    fn read_exact(&mut self, room: &mut [u8]) -> Result<()> {
        T::read_exact(&mut **self, room)
    }
    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
        T::read_to_end(&mut **self, bytes)
    }
    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        T::read_to_string(&mut **self, text)
    }
}
impl<T: BufRead> BufRead for &mut T {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        T::fill_buf(&mut **self)
    }
    fn consume(&mut self, count: usize) {
        T::consume(&mut **self, count)
    }
    fn read_until(&mut self, last: u8, bytes: &mut Vec<u8>) -> Result<usize> {
        T::read_until(&mut **self, last, bytes)
    }
    fn read_line(&mut self, text: &mut String) -> Result<usize> {
        T::read_line(&mut **self, text)
    }
}
impl<T: BufRead> BufRead for Box<T> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        T::fill_buf(&mut **self)
    }
    fn consume(&mut self, count: usize) {
        T::consume(&mut **self, count)
    }
    fn read_until(&mut self, last: u8, bytes: &mut Vec<u8>) -> Result<usize> {
        T::read_until(&mut **self, last, bytes)
    }
    fn read_line(&mut self, text: &mut String) -> Result<usize> {
        T::read_line(&mut **self, text)
    }
}
