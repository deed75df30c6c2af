//! Values as C sees them: scalars at byte offsets. Memory that holds no word is uninitialised.

use crate::ffi::calls::{answer, answered_address};
use crate::ffi::memory::{Address, beyond_the_model};
use crate::intrinsics::{filler, size_of, undefined};
use crate::mem::MaybeUninit;
use crate::num::Integer;
use crate::ptr::{ConstPointer, MutPointer};

/// `block` is 0 but in a pointer that is not null, whose `value` is then its offset there.
/// An integer of 4 or 8 bytes is kept as signed, and a shorter one as unsigned.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Word {
    pub at: usize,
    pub size: usize,
    pub is_pointer: bool,
    pub block: usize,
    pub value: i64,
}

impl Word {
    pub(crate) fn integer(at: usize, size: usize, value: i64) -> Word {
        let value = match size {
            1 => value as u8 as i64,
            2 => value as u16 as i64,
            4 => value as i32 as i64,
            _ => value,
        };
        Word {
            at,
            size,
            is_pointer: false,
            block: 0,
            value,
        }
    }
    pub(crate) fn pointer(at: usize, address: Address) -> Word {
        Word {
            at,
            size: 8,
            is_pointer: true,
            block: address.block,
            value: address.offset as i64,
        }
    }
    pub(crate) fn overlaps(self, at: usize, size: usize) -> bool {
        self.at < at + size && at < self.at + self.size
    }
    pub(crate) fn address(self) -> Address {
        Address {
            block: self.block,
            offset: self.value as usize,
        }
    }
}

/// Where a value is loaded from. `None` asks C for it.
pub(crate) type Source = Option<&Vec<Word>>;

/// For each type the compiler writes these two, or picks one of the functions below.
pub(crate) fn store<T>(words: Vec<Word>, at: usize, value: &T) -> Vec<Word> {
    words
}
pub(crate) fn load<T>(source: Source, at: usize) -> T {
    filler()
}

fn find(words: &Vec<Word>, at: usize, size: usize, is_pointer: bool) -> Word {
    for index in 0..words.len() {
        let word = words[index];
        if word.at == at && word.size == size && word.is_pointer == is_pointer {
            return word;
        } else if word.overlaps(at, size) {
            beyond_the_model();
        }
    }
    undefined("a read of memory that is not known to be initialised")
}

fn pushed(mut words: Vec<Word>, word: Word) -> Vec<Word> {
    words.push(word);
    words
}

pub(crate) fn store_integer<T: Integer>(words: Vec<Word>, at: usize, value: &T) -> Vec<Word> {
    pushed(words, Word::integer(at, size_of::<T>(), *value as i64))
}
pub(crate) fn load_integer<T: Integer>(source: Source, at: usize) -> T {
    match source {
        Some(words) => find(words, at, size_of::<T>(), false).value as T,
        None => answer() as T,
    }
}

pub(crate) fn store_bool(words: Vec<Word>, at: usize, value: &bool) -> Vec<Word> {
    pushed(words, Word::integer(at, 1, *value as i64))
}
pub(crate) fn load_bool(source: Source, at: usize) -> bool {
    let Some(words) = source else {
        return answer() != 0;
    };
    match find(words, at, 1, false).value {
        0 => false,
        1 => true,
        _ => undefined("a `bool` that is neither 0 nor 1"),
    }
}

fn load_address<T>(source: Source, at: usize, is_mutable: bool) -> Address {
    match source {
        Some(words) => find(words, at, 8, true).address(),
        None => answered_address::<T>(is_mutable),
    }
}
pub(crate) fn store_const<T>(words: Vec<Word>, at: usize, value: &ConstPointer<T>) -> Vec<Word> {
    pushed(words, Word::pointer(at, value.0))
}
pub(crate) fn load_const<T>(source: Source, at: usize) -> ConstPointer<T> {
    ConstPointer(load_address::<T>(source, at, false))
}
pub(crate) fn store_mut<T>(words: Vec<Word>, at: usize, value: &MutPointer<T>) -> Vec<Word> {
    pushed(words, Word::pointer(at, value.0))
}
pub(crate) fn load_mut<T>(source: Source, at: usize) -> MutPointer<T> {
    MutPointer(load_address::<T>(source, at, true))
}

pub(crate) fn store_slice<T>(mut words: Vec<Word>, at: usize, items: &[T]) -> Vec<Word> {
    for index in 0..items.len() {
        words = store(words, at + index * size_of::<T>(), &items[index]);
    }
    words
}
pub(crate) fn load_slice<T>(source: Source, at: usize, length: usize) -> Vec<T> {
    let mut items = Vec::new();
    for index in 0..length {
        items.push(load(source, at + index * size_of::<T>()));
    }
    items
}
pub(crate) fn store_array<T, const N: usize>(
    words: Vec<Word>,
    at: usize,
    items: &[T; N],
) -> Vec<Word> {
    store_slice(words, at, items)
}
pub(crate) fn load_array<T, const N: usize>(source: Source, at: usize) -> [T; N] {
    crate::intrinsics::seq_to_array(load_slice(source, at, N).items)
}

pub(crate) fn store_uninit<T>(
    mut words: Vec<Word>,
    at: usize,
    value: &MaybeUninit<T>,
) -> Vec<Word> {
    for index in 0..value.0.len() {
        words.push(Word {
            at: at + value.0[index].at,
            ..value.0[index]
        });
    }
    words
}
pub(crate) fn load_uninit<T>(source: Source, at: usize) -> MaybeUninit<T> {
    let Some(words) = source else {
        return MaybeUninit::new(load(None, 0));
    };
    let mut own = Vec::new();
    for index in 0..words.len() {
        if at <= words[index].at && words[index].at < at + size_of::<T>() {
            own.push(Word {
                at: words[index].at - at,
                ..words[index]
            });
        }
    }
    MaybeUninit(own)
}

/// The words of a `T` that is all zeros.
pub(crate) fn zeros<T>(at: usize) -> Vec<Word> {
    store(Vec::new(), at, &filler::<T>())
}

/// The words with those in the `size` bytes from `at` replaced.
pub(crate) fn spliced(words: &Vec<Word>, at: usize, size: usize, new: Vec<Word>) -> Vec<Word> {
    let (mut front, mut back) = (Vec::new(), new);
    for index in 0..words.len() {
        let word = words[index];
        if word.at + word.size <= at {
            front.push(word);
        } else if word.at >= at + size {
            back.push(word);
        } else if word.at < at || word.at + word.size > at + size {
            beyond_the_model();
        }
    }
    front.append(&mut back);
    front
}
