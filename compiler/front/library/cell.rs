//! `Cell`, and the other types that change behind a shared reference.
//!
//! Each holds a location, which every copy of a reference to it shares. If the program must tell cells apart, each
//! `Cell` and `RefCell` is instead an index into a list of all those of its type.

mod once;
mod ref_cell;

pub use crate::cell::once::{LazyCell, OnceCell};
pub use crate::cell::ref_cell::{BorrowError, BorrowMutError, Ref, RefCell, RefMut};

use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Formatter};
use crate::intrinsics::{
    add_cell, all_cells, alloc, leak, needs_drop, number_cells, numbers_cells, read, retype, unsupported,
};
use crate::mem::{self, Owner};
use crate::ptr::{self, MutPointer};

/// The index that a `Cell` or a `RefCell` is.
pub(crate) fn number<C>(cell: &C) -> usize {
    number_cells();
    *retype::<&C, &usize>(cell)
}

pub struct Cell<T> {
    slot: &mut T,
}

impl<T> Cell<T> {
    pub fn new(value: T) -> Cell<T> {
        if numbers_cells() {
            retype(add_cell(value))
        } else {
            Cell { slot: alloc(value) }
        }
    }
    pub fn from_mut(place: &mut T) -> &Cell<T> {
        if numbers_cells() {
            unsupported("`Cell::from_mut` in a program that tells cells apart")
        } else {
            retype(place)
        }
    }
    pub(crate) fn place(&self) -> &mut T {
        if numbers_cells() {
            &mut all_cells::<T>()[number(self)]
        } else {
            self.slot
        }
    }
    pub fn get(&self) -> T
    where
        T: Copy,
    {
        *self.place()
    }
    pub fn set(&self, value: T) {
        // The old value's destructor may look at the cell.
        if needs_drop::<T>() {
            self.replace(value);
        } else {
            *self.place() = value;
        }
    }
    pub fn replace(&self, value: T) -> T {
        mem::replace(self.place(), value)
    }
    pub fn take(&self) -> T
    where
        T: Default,
    {
        mem::take(self.place())
    }
    pub fn swap(&self, other: &Cell<T>) {
        mem::swap(self.place(), other.place());
    }
    pub fn update<F: FnOnce(T) -> T>(&self, f: F)
    where
        T: Copy,
    {
        self.set(f(self.get()));
    }
    pub fn get_mut(&mut self) -> &mut T {
        self.place()
    }
    pub fn into_inner(self) -> T {
        let value = read(&*self.place());
        leak(self);
        value
    }
}

impl<T> Cell<[T]> {
    pub fn as_slice_of_cells(&self) -> &[Cell<T>] {
        let mut cells = Vec::new();
        for item in self.place().iter_mut() {
            cells.push(read(Cell::from_mut(item)));
        }
        retype(cells)
    }
}

impl<T> Owner for Cell<T> {
    fn release(&mut self) {
        mem::drop_in_place(self.place());
    }
}
impl<T: Copy + Debug> Debug for Cell<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Cell").field("value", &self.get()).finish()
    }
}
impl<T: Copy> Clone for Cell<T> {
    fn clone(&self) -> Cell<T> {
        Cell::new(self.get())
    }
}
impl<T: Default> Default for Cell<T> {
    fn default() -> Cell<T> {
        Cell::new(T::default())
    }
}
impl<T> From<T> for Cell<T> {
    fn from(value: T) -> Cell<T> {
        Cell::new(value)
    }
}
impl<T: Eq + Copy> Eq for Cell<T> {}
impl<T: PartialEq + Copy> PartialEq for Cell<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}
impl<T: PartialOrd + Copy> PartialOrd for Cell<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        T::partial_cmp(&self.get(), &other.get())
    }
    fn lt(&self, other: &Self) -> bool {
        self.get() < other.get()
    }
    fn le(&self, other: &Self) -> bool {
        self.get() <= other.get()
    }
    fn gt(&self, other: &Self) -> bool {
        self.get() > other.get()
    }
    fn ge(&self, other: &Self) -> bool {
        self.get() >= other.get()
    }
}
impl<T: Ord + Copy> Ord for Cell<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        T::cmp(&self.get(), &other.get())
    }
}

pub struct UnsafeCell<T>(Cell<T>);

impl<T> UnsafeCell<T> {
    pub fn new(value: T) -> UnsafeCell<T> {
        UnsafeCell(Cell::new(value))
    }
    pub fn get(&self) -> MutPointer<T> {
        ptr::from_mut(self.0.place())
    }
    pub fn get_mut(&mut self) -> &mut T {
        self.0.place()
    }
    pub fn into_inner(self) -> T {
        self.0.into_inner()
    }
}
impl<T: Default> Default for UnsafeCell<T> {
    fn default() -> UnsafeCell<T> {
        UnsafeCell::new(T::default())
    }
}
impl<T> From<T> for UnsafeCell<T> {
    fn from(value: T) -> UnsafeCell<T> {
        UnsafeCell::new(value)
    }
}
