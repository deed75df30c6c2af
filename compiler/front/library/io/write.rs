//! `Write`, and the lists of bytes that have it.

use crate::fmt::{self, Arguments, Piece, formatter};
use crate::intrinsics::{is_library, seq_append, seq_slice_mut, unspecified};
use crate::io::{Error, ErrorKind, Result};

pub trait Write {
    fn write(&mut self, bytes: &[u8]) -> Result<usize>;
    fn flush(&mut self) -> Result<()>;

    fn write_all(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            match Self::write(self, bytes) {
                Ok(0) => return Err(out_of_room()),
                Ok(count) => bytes = bytes.after(count),
                Err(error) => {
                    if error.kind() != ErrorKind::Interrupted {
                        return Err(error);
                    }
                }
            }
        }
        Ok(())
    }

    fn write_fmt(&mut self, arguments: Arguments) -> Result<()> {
        let mut outcome = Ok(());
        let sink = |piece: Piece| {
            if !is_library::<Self>() {
                if let Piece::Loose(_) = piece {
                    unspecified("how formatted text is cut into calls of `write`");
                }
            }
            let Err(error) = Self::write_all(self, piece.text().as_bytes()) else {
                return Ok(());
            };
            outcome = Err(error);
            Err(fmt::Error)
        };
        if (arguments.write)(&mut formatter(Box::new(sink))).is_ok() {
            return Ok(());
        }
        assert!(
            outcome.is_err(),
            "a formatting trait implementation returned an error"
        );
        outcome
    }

    fn by_ref(&mut self) -> &mut Self {
        self
    }
}

pub(crate) fn out_of_room() -> Error {
    Error::of_std(ErrorKind::WriteZero, "failed to write whole buffer")
}

/// Copies as much as fits to the start of `room`, and says how much that is.
pub(crate) fn fill(room: &mut [u8], bytes: &[u8]) -> usize {
    let count = bytes.len().min(room.len());
    *seq_slice_mut(room, 0, count) = *bytes.before(count);
    count
}

impl Write for Vec<u8> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.items = seq_append(self.items, *bytes);
        Ok(bytes.len())
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        self.items = seq_append(self.items, *bytes);
        Ok(())
    }
}
impl Write for &mut [u8] {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let room = *self;
        let count = fill(room, bytes);
        *self = seq_slice_mut(room, count, room.len());
        Ok(count)
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        if Self::write(self, bytes)? < bytes.len() {
            Err(out_of_room())
        } else {
            Ok(())
        }
    }
}
impl<T: Write> Write for &mut T {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        T::write(&mut **self, bytes)
    }
    fn flush(&mut self) -> Result<()> {
        T::flush(&mut **self)
    }
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        T::write_all(&mut **self, bytes)
    }
    fn write_fmt(&mut self, arguments: Arguments) -> Result<()> {
        T::write_fmt(&mut **self, arguments)
    }
}
impl<T: Write> Write for Box<T> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        T::write(&mut **self, bytes)
    }
    fn flush(&mut self) -> Result<()> {
        T::flush(&mut **self)
    }
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        T::write_all(&mut **self, bytes)
    }
    fn write_fmt(&mut self, arguments: Arguments) -> Result<()> {
        T::write_fmt(&mut **self, arguments)
    }
}
