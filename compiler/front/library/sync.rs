//! `std::sync` on one thread, where a lock is a cell. No lock is ever poisoned, since a panic ends the run.

mod arc;
pub mod atomic;
pub mod mpsc;

pub use crate::sync::arc::{Arc, Weak};

use crate::cell::{Cell, LazyCell, OnceCell, Ref, RefCell, RefMut};
use crate::fmt::{self, Debug, Display, Formatter};
use crate::intrinsics::unspecified;
use crate::ops::{Deref, DerefMut};

pub struct PoisonError<T>(T);
pub type LockResult<T> = Result<T, PoisonError<T>>;

impl<T> PoisonError<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}
impl<T> Debug for PoisonError<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("PoisonError").finish_non_exhaustive()
    }
}

pub enum TryLockError<T> {
    Poisoned(PoisonError<T>),
    WouldBlock,
}
pub type TryLockResult<T> = Result<T, TryLockError<T>>;

impl<T> Debug for TryLockError<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("\"WouldBlock\"")
    }
}

fn waits_for_itself() -> ! {
    unspecified("what a thread does when it waits for itself");
    panic!("the thread waits for itself")
}

pub struct Mutex<T>(RefCell<T>);

impl<T> Mutex<T> {
    pub fn new(value: T) -> Mutex<T> {
        Mutex(RefCell::new(value))
    }
    pub fn lock(&self) -> LockResult<MutexGuard<T>> {
        match self.0.try_borrow_mut() {
            Ok(guard) => Ok(MutexGuard(guard)),
            Err(_) => waits_for_itself(),
        }
    }
    pub fn try_lock(&self) -> TryLockResult<MutexGuard<T>> {
        match self.0.try_borrow_mut() {
            Ok(guard) => Ok(MutexGuard(guard)),
            Err(_) => Err(TryLockError::WouldBlock),
        }
    }
    pub fn is_poisoned(&self) -> bool {
        false
    }
    pub fn get_mut(&mut self) -> LockResult<&mut T> {
        Ok(self.0.get_mut())
    }
    pub fn into_inner(self) -> LockResult<T> {
        Ok(self.0.into_inner())
    }
}
impl<T: Default> Default for Mutex<T> {
    fn default() -> Mutex<T> {
        Mutex::new(T::default())
    }
}
impl<T> From<T> for Mutex<T> {
    fn from(value: T) -> Mutex<T> {
        Mutex::new(value)
    }
}
impl<T: Debug> Debug for Mutex<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Mutex");
        match self.0.try_borrow_mut() {
            Ok(guard) => fields.field("data", &*guard),
            Err(_) => fields.field("data", &"<locked>"),
        };
        fields.field("poisoned", &false).finish_non_exhaustive()
    }
}

pub struct MutexGuard<'a, T>(RefMut<T>);

impl<T> Drop for MutexGuard<T> {
    fn drop(&mut self) {}
}
impl<T> Deref for MutexGuard<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &*self.0
    }
}
impl<T> DerefMut for MutexGuard<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut *self.0
    }
}
impl<T: Debug> Debug for MutexGuard<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        <T as Debug>::fmt(&*self.0, f)
    }
}
impl<T: Display> Display for MutexGuard<T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        <T as Display>::fmt(&*self.0, f)
    }
}

pub struct RwLock<T>(RefCell<T>);

impl<T> RwLock<T> {
    pub fn new(value: T) -> RwLock<T> {
        RwLock(RefCell::new(value))
    }
    pub fn read(&self) -> LockResult<RwLockReadGuard<T>> {
        match self.0.try_borrow() {
            Ok(guard) => Ok(RwLockReadGuard(guard)),
            Err(_) => waits_for_itself(),
        }
    }
    pub fn write(&self) -> LockResult<RwLockWriteGuard<T>> {
        match self.0.try_borrow_mut() {
            Ok(guard) => Ok(RwLockWriteGuard(guard)),
            Err(_) => waits_for_itself(),
        }
    }
    pub fn try_read(&self) -> TryLockResult<RwLockReadGuard<T>> {
        match self.0.try_borrow() {
            Ok(guard) => Ok(RwLockReadGuard(guard)),
            Err(_) => Err(TryLockError::WouldBlock),
        }
    }
    pub fn try_write(&self) -> TryLockResult<RwLockWriteGuard<T>> {
        match self.0.try_borrow_mut() {
            Ok(guard) => Ok(RwLockWriteGuard(guard)),
            Err(_) => Err(TryLockError::WouldBlock),
        }
    }
    pub fn get_mut(&mut self) -> LockResult<&mut T> {
        Ok(self.0.get_mut())
    }
    pub fn into_inner(self) -> LockResult<T> {
        Ok(self.0.into_inner())
    }
}
impl<T: Default> Default for RwLock<T> {
    fn default() -> RwLock<T> {
        RwLock::new(T::default())
    }
}

pub struct RwLockReadGuard<'a, T>(Ref<T>);
pub struct RwLockWriteGuard<'a, T>(RefMut<T>);

impl<T> Drop for RwLockReadGuard<T> {
    fn drop(&mut self) {}
}
impl<T> Deref for RwLockReadGuard<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &*self.0
    }
}
impl<T> Drop for RwLockWriteGuard<T> {
    fn drop(&mut self) {}
}
impl<T> Deref for RwLockWriteGuard<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &*self.0
    }
}
impl<T> DerefMut for RwLockWriteGuard<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut *self.0
    }
}

pub struct OnceLock<T> {
    value: OnceCell<T>,
    is_running: Cell<bool>,
}

impl<T> OnceLock<T> {
    pub fn new() -> OnceLock<T> {
        OnceLock {
            value: OnceCell::new(),
            is_running: Cell::new(false),
        }
    }
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }
    pub fn set(&self, value: T) -> Result<(), T> {
        if self.is_running.get() {
            waits_for_itself();
        }
        self.value.set(value)
    }
    pub fn get_or_init<F: FnOnce() -> T>(&self, f: F) -> &T {
        if self.is_running.replace(true) {
            waits_for_itself();
        }
        let value = self.value.get_or_init(f);
        self.is_running.set(false);
        value
    }
    pub fn into_inner(self) -> Option<T> {
        self.value.into_inner()
    }
}
impl<T> Default for OnceLock<T> {
    fn default() -> OnceLock<T> {
        OnceLock::new()
    }
}

pub struct LazyLock<T, F = fn() -> T>(LazyCell<T, F>);

impl<T, F: FnOnce() -> T> LazyLock<T, F> {
    pub fn new(make: F) -> LazyLock<T, F> {
        LazyLock(LazyCell::new(make))
    }
    pub fn force(this: &LazyLock<T, F>) -> &T {
        if LazyCell::is_running(&this.0) {
            waits_for_itself();
        }
        LazyCell::force(&this.0)
    }
}
impl<T, F: FnOnce() -> T> Deref for LazyLock<T, F> {
    type Target = T;
    fn deref(&self) -> &T {
        LazyLock::force(self)
    }
}
