//! Counts a run's work and its allocations.

/// A run that holds more is given up.
pub(crate) const MAX_BYTES: usize = 320 << 20;
/// Making or copying this many bytes costs a unit of fuel.
const BYTES_PER_UNIT: usize = 8;

/// Why an instruction could not be carried out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Trap {
    /// A value is not of the kind that the instruction needs.
    Stuck,
    OutOfMemory,
}

#[derive(Default)]
pub(crate) struct Meter {
    /// What may be spent before the next pause.
    pub fuel: i64,
    /// At least the bytes that are in use. Nothing is taken off until the run is weighed.
    pub bytes: usize,
}

impl Meter {
    #[inline]
    pub fn allocate<T>(&mut self, count: usize) -> Result<(), Trap> {
        let bytes = count.saturating_mul(size_of::<T>());
        if bytes > MAX_BYTES {
            return Err(Trap::OutOfMemory);
        }
        self.bytes = self.bytes.saturating_add(bytes);
        self.copy::<T>(count);
        Ok(())
    }

    #[inline]
    pub fn copy<T>(&mut self, count: usize) {
        self.fuel -= (count * size_of::<T>() / BYTES_PER_UNIT) as i64;
    }
}
