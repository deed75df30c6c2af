//! The functions that make an iterator out of values and closures.

use crate::intrinsics::{has_custom_clone, unspecified};
use crate::iter::flags::{HUGE, JUMPS_TO_LAST, RESUMES, RUNS_CODE, TRUSTED};
use crate::laws::is_total;
use crate::option::IntoIter;

pub type Empty<T> = IntoIter<T>;
pub type Once<T> = IntoIter<T>;

pub fn empty<T>() -> Empty<T> {
    IntoIter(None)
}
pub fn once<T>(value: T) -> Once<T> {
    IntoIter(Some(value))
}

pub struct OnceWith<F>(Option<F>);

pub fn once_with<T, F: FnOnce() -> T>(f: F) -> OnceWith<F> {
    OnceWith(Some(f))
}

impl<T, F: FnOnce() -> T> Iterator for OnceWith<F> {
    type Item = T;
    const FLAGS: u16 = TRUSTED | RUNS_CODE;
    fn known_length(&self) -> usize {
        self.0.is_some() as usize
    }
    fn next(&mut self) -> Option<T> {
        Some((self.0.take()?)())
    }
}

const fn repeating<T>() -> u16 {
    if has_custom_clone::<T>() {
        TRUSTED | HUGE | RUNS_CODE
    } else {
        TRUSTED | HUGE
    }
}

/// std does not clone the items that it steps over.
fn repeated<T: Clone>(value: &T) -> T {
    if has_custom_clone::<T>() {
        if !is_total(T::clone) {
            unspecified("how often `repeat` clones its item");
        }
    }
    T::clone(value)
}

#[derive(Clone)]
pub struct Repeat<T>(T);

pub fn repeat<T: Clone>(value: T) -> Repeat<T> {
    Repeat(value)
}

impl<T: Clone> Iterator for Repeat<T> {
    type Item = T;
    const FLAGS: u16 = repeating::<T>() | JUMPS_TO_LAST;
    fn known_length(&self) -> usize {
        usize::MAX
    }
    fn next(&mut self) -> Option<T> {
        Some(repeated(&self.0))
    }
    fn nth(&mut self, n: usize) -> Option<T> {
        self.next()
    }
    fn count(self) -> usize {
        unspecified("whether counting an endless iterator panics");
        panic!("iterator is infinite")
    }
    fn last(self) -> Option<T> {
        unspecified("whether looking for the end of an endless iterator panics");
        panic!("iterator is infinite")
    }
}
impl<T: Clone> DoubleEndedIterator for Repeat<T> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

#[derive(Clone)]
pub struct RepeatN<T> {
    value: T,
    count: usize,
}

pub fn repeat_n<T: Clone>(value: T, count: usize) -> RepeatN<T> {
    RepeatN { value, count }
}

impl<T: Clone> Iterator for RepeatN<T> {
    type Item = T;
    const FLAGS: u16 = repeating::<T>();
    fn known_length(&self) -> usize {
        self.count
    }
    fn next(&mut self) -> Option<T> {
        if self.count == 0 {
            return None;
        }
        self.count -= 1;
        Some(if self.count == 0 {
            self.value
        } else {
            repeated(&self.value)
        })
    }
}
impl<T: Clone> DoubleEndedIterator for RepeatN<T> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}
impl<T: Clone> ExactSizeIterator for RepeatN<T> {
    fn len(&self) -> usize {
        self.count
    }
}

#[derive(Clone)]
pub struct RepeatWith<F>(F);

pub fn repeat_with<T, F: FnMut() -> T>(f: F) -> RepeatWith<F> {
    RepeatWith(f)
}

impl<T, F: FnMut() -> T> Iterator for RepeatWith<F> {
    type Item = T;
    const FLAGS: u16 = TRUSTED | HUGE | RUNS_CODE;
    fn known_length(&self) -> usize {
        usize::MAX
    }
    fn next(&mut self) -> Option<T> {
        Some((self.0)())
    }
}

#[derive(Clone)]
pub struct FromFn<F>(F);

pub fn from_fn<T, F: FnMut() -> Option<T>>(f: F) -> FromFn<F> {
    FromFn(f)
}

impl<T, F: FnMut() -> Option<T>> Iterator for FromFn<F> {
    type Item = T;
    const FLAGS: u16 = RESUMES | RUNS_CODE;
    fn next(&mut self) -> Option<T> {
        (self.0)()
    }
}

#[derive(Clone)]
pub struct Successors<T, F> {
    upcoming: Option<T>,
    f: F,
}

pub fn successors<T, F: FnMut(&T) -> Option<T>>(first: Option<T>, f: F) -> Successors<T, F> {
    Successors { upcoming: first, f }
}

impl<T, F: FnMut(&T) -> Option<T>> Iterator for Successors<T, F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        let item = self.upcoming?;
        self.upcoming = (self.f)(&item);
        Some(item)
    }
}
