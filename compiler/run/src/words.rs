//! The bank of word registers.

use std::cell::Cell;

use crate::instruction::{Copying, Word};

/// There is one for each number, so that no access needs a check. The spare ones keep a word's halves from having
/// the same place in a page, which a processor mistakes for the same address.
const WORDS: usize = (1 << Word::BITS) + 256;

/// The low halves of all words, and then the high ones. Read as one, a word would stall behind the writes of its halves.
pub(crate) struct WordBank([Cell<u64>; 2 * WORDS]);

impl WordBank {
    pub fn new() -> WordBank {
        WordBank([const { Cell::new(0) }; 2 * WORDS])
    }

    #[inline(always)]
    pub fn halves(&self, register: Word) -> [u64; 2] {
        let index = usize::from(register);
        [self.0[index].get(), self.0[WORDS + index].get()]
    }

    #[inline(always)]
    pub fn set_halves(&self, register: Word, [low, high]: [u64; 2]) {
        let index = usize::from(register);
        self.0[index].set(low);
        self.0[WORDS + index].set(high);
    }

    #[inline(always)]
    pub fn copy(&self, copying: &Copying) {
        self.set_halves(copying.into, self.halves(copying.from));
    }

    #[inline(always)]
    pub fn get(&self, register: Word) -> i128 {
        let [low, high] = self.halves(register);
        i128::from(high) << 64 | i128::from(low)
    }

    #[inline(always)]
    pub fn set(&self, register: Word, value: i128) {
        self.set_halves(register, [value as u64, (value >> 64) as u64]);
    }

    #[inline(always)]
    pub fn float(&self, register: Word) -> f64 {
        f64::from_bits(self.0[usize::from(register)].get())
    }

    #[inline(always)]
    pub fn set_float(&self, register: Word, value: f64) {
        self.0[usize::from(register)].set(value.to_bits());
    }
}
