//! Atomics on one thread, where each is a cell and an ordering matters only if std rejects it.

use crate::cell::Cell;
use crate::fmt::{self, Debug, Formatter};
use crate::intrinsics::{open_choice, wrapping_add, wrapping_sub};
use crate::num::Integer;
use crate::ops::{BitAnd, BitOr, BitXor};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ordering {
    Relaxed,
    Release,
    Acquire,
    AcqRel,
    SeqCst,
}

pub struct Atomic<T>(Cell<T>);

pub type AtomicBool = Atomic<bool>;
pub type AtomicI8 = Atomic<i8>;
pub type AtomicI16 = Atomic<i16>;
pub type AtomicI32 = Atomic<i32>;
pub type AtomicI64 = Atomic<i64>;
pub type AtomicIsize = Atomic<isize>;
pub type AtomicU8 = Atomic<u8>;
pub type AtomicU16 = Atomic<u16>;
pub type AtomicU32 = Atomic<u32>;
pub type AtomicU64 = Atomic<u64>;
pub type AtomicUsize = Atomic<usize>;

impl<T: Copy + Ord> Atomic<T> {
    pub fn new(value: T) -> Atomic<T> {
        Atomic(Cell::new(value))
    }
    pub fn get_mut(&mut self) -> &mut T {
        self.0.get_mut()
    }
    pub fn into_inner(self) -> T {
        self.0.get()
    }
    pub fn load(&self, order: Ordering) -> T {
        assert!(
            !matches!(order, Ordering::Release | Ordering::AcqRel),
            "there is no such thing as a release load"
        );
        self.0.get()
    }
    pub fn store(&self, value: T, order: Ordering) {
        assert!(
            !matches!(order, Ordering::Acquire | Ordering::AcqRel),
            "there is no such thing as an acquire store"
        );
        self.0.set(value);
    }
    pub fn swap(&self, value: T, order: Ordering) -> T {
        self.0.replace(value)
    }
    pub fn compare_exchange(
        &self,
        current: T,
        new: T,
        success: Ordering,
        failure: Ordering,
    ) -> Result<T, T> {
        if self.load(failure) == current {
            Ok(self.0.replace(new))
        } else {
            Err(self.0.get())
        }
    }
    pub fn compare_exchange_weak(
        &self,
        current: T,
        new: T,
        success: Ordering,
        failure: Ordering,
    ) -> Result<T, T> {
        if open_choice("whether `compare_exchange_weak` fails for no reason") {
            return Err(self.load(failure));
        }
        self.compare_exchange(current, new, success, failure)
    }
    pub fn fetch_and(&self, value: T, order: Ordering) -> T
    where
        T: BitAnd<Output = T>,
    {
        self.0.replace(self.0.get() & value)
    }
    pub fn fetch_or(&self, value: T, order: Ordering) -> T
    where
        T: BitOr<Output = T>,
    {
        self.0.replace(self.0.get() | value)
    }
    pub fn fetch_nand(&self, value: T, order: Ordering) -> T
    where
        T: BitAnd<Output = T> + crate::ops::Not<Output = T>,
    {
        self.0.replace(!(self.0.get() & value))
    }
    pub fn fetch_xor(&self, value: T, order: Ordering) -> T
    where
        T: BitXor<Output = T>,
    {
        self.0.replace(self.0.get() ^ value)
    }
    pub fn fetch_max(&self, value: T, order: Ordering) -> T {
        self.0.replace(Ord::max(self.0.get(), value))
    }
    pub fn fetch_min(&self, value: T, order: Ordering) -> T {
        self.0.replace(Ord::min(self.0.get(), value))
    }
}

impl<T: Integer> Atomic<T> {
    pub fn fetch_add(&self, value: T, order: Ordering) -> T {
        self.0.replace(wrapping_add(self.0.get(), value))
    }
    pub fn fetch_sub(&self, value: T, order: Ordering) -> T {
        self.0.replace(wrapping_sub(self.0.get(), value))
    }
}

impl<T: Default> Default for Atomic<T> {
    fn default() -> Atomic<T> {
        Atomic(Cell::default())
    }
}
impl<T> From<T> for Atomic<T> {
    fn from(value: T) -> Atomic<T> {
        Atomic(Cell::new(value))
    }
}
impl<T: Copy + Debug> Debug for Atomic<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        T::fmt(&self.0.get(), f)
    }
}

/// One thread has nothing to order.
pub fn fence(order: Ordering) {
    assert!(order != Ordering::Relaxed, "there is no such thing as a relaxed fence");
}
pub fn compiler_fence(order: Ordering) {
    fence(order);
}
