//! Accesses that need no alignment, and so may use integers at another width than the memory holds.
//!
//! The words that do not fit are split into bytes, lowest first, and the bytes are joined into the words that are
//! wanted. To read a `u16` at offset 1 of `[0x0201_u16, 0x0403]`, split both into `01 02 03 04`, and join `02 03`.

use crate::ffi::memory::{self, Address};
use crate::ffi::words::{Word, load, spliced, store, zeros};
use crate::intrinsics::size_of;

pub(crate) fn read<T>(address: Address) -> T {
    let (at, size) = (address.offset, size_of::<T>());
    let (all, mut touched) = (memory::read(address, size), Vec::new());
    for index in 0..all.len() {
        if all[index].overlaps(at, size) {
            touched.push(all[index]);
        }
    }
    let wanted = zeros::<T>(at);
    load(Some(&joined(&split(&touched, &wanted), &wanted)), at)
}

/// The memory keeps the widths that it has.
pub(crate) fn write<T>(address: Address, value: T) {
    let (at, size) = (address.offset, size_of::<T>());
    let (old, new) = (memory::read(address, size), store(Vec::new(), at, &value));
    let mixed = spliced(&split(&old, &new), at, size, split(&new, &old));
    memory::replace(address, size, joined(&mixed, &old));
}

/// The words, with each integer in bytes if one of `others` overlaps it and is not in its very place.
fn split(words: &Vec<Word>, others: &Vec<Word>) -> Vec<Word> {
    let (mut all, mut end) = (Vec::new(), 0);
    for index in 0..words.len() {
        let word = words[index];
        // A wide write to `MaybeUninit`s is kept by the first, and the next may have been written since.
        if word.at < end {
            memory::beyond_the_model();
        }
        end = word.at + word.size;
        if word.size == 1 || word.is_pointer || fits(word, others) {
            all.push(word);
        } else {
            for byte in 0..word.size {
                all.push(Word::integer(word.at + byte, 1, word.value >> (8 * byte)));
            }
        }
    }
    all
}

fn fits(word: Word, others: &Vec<Word>) -> bool {
    for index in 0..others.len() {
        let other = others[index];
        if other.overlaps(word.at, word.size) {
            return other.at == word.at && other.size == word.size;
        }
    }
    true
}

/// The words, with each run of bytes that fills an integer of `wanted` as that integer.
fn joined(words: &Vec<Word>, wanted: &Vec<Word>) -> Vec<Word> {
    let (mut all, mut index) = (Vec::new(), 0);
    while index < words.len() {
        let (at, size) = (words[index].at, width_at(wanted, words[index].at));
        let last = index + size - 1;
        // Words lie in order and apart, so this many of them in this many bytes are all bytes.
        if size > 1 && last < words.len() && words[last].at + words[last].size == at + size {
            let mut value = 0;
            for byte in 0..size {
                value |= words[index + byte].value << (8 * byte);
            }
            all.push(Word::integer(at, size, value));
            index += size;
        } else {
            all.push(words[index]);
            index += 1;
        }
    }
    all
}

/// The size of the integer that starts there, or else 1.
fn width_at(words: &Vec<Word>, at: usize) -> usize {
    for index in 0..words.len() {
        if words[index].at == at && !words[index].is_pointer {
            return words[index].size;
        }
    }
    1
}
