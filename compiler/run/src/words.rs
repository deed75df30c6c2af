//! The bank of word registers.

use crate::instruction::{Copying, Word};

/// There is one for each number, so that no access needs a check. The spare ones keep a word's halves from having
/// the same place in a page, which a processor mistakes for the same address.
const WORDS: usize = (1 << Word::BITS) + 256;

/// The low halves of all words, and then the high ones. Read as one, a word would stall behind the writes of its halves.
pub(crate) struct WordBank(Box<[u64; 2 * WORDS]>);

impl WordBank {
    /// A vector of zeros gets pages that cost nothing until they are used, and few are.
    pub fn new() -> WordBank {
        let zeros = vec![0; 2 * WORDS].try_into();
        WordBank(zeros.expect("it has that length"))
    }

    #[inline(always)]
    pub fn halves(&self, register: Word) -> [u64; 2] {
        let index = usize::from(register);
        [self.0[index], self.0[WORDS + index]]
    }

    #[inline(always)]
    pub fn set_halves(&mut self, register: Word, [low, high]: [u64; 2]) {
        let index = usize::from(register);
        self.0[index] = low;
        self.0[WORDS + index] = high;
    }

    #[inline(always)]
    pub fn copy(&mut self, copying: &Copying) {
        self.set_halves(copying.into, self.halves(copying.from));
    }

    #[inline(always)]
    pub fn get(&self, register: Word) -> i128 {
        let [low, high] = self.halves(register);
        i128::from(high) << 64 | i128::from(low)
    }

    #[inline(always)]
    pub fn set(&mut self, register: Word, value: i128) {
        self.set_halves(register, [value as u64, (value >> 64) as u64]);
    }

    #[inline(always)]
    pub fn float(&self, register: Word) -> f64 {
        f64::from_bits(self.0[usize::from(register)])
    }

    #[inline(always)]
    pub fn set_float(&mut self, register: Word, value: f64) {
        self.0[usize::from(register)] = value.to_bits();
    }
}
