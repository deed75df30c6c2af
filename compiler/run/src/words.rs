//! The bank of word registers.

use std::sync::{Mutex, MutexGuard};

use bytemuck::Zeroable;

use crate::instruction::{Copying, Word};

/// There is one for each number, so that no access needs a check. The spare ones keep a word's halves from having
/// the same place in a page, which a processor mistakes for the same address.
const WORDS: usize = (1 << Word::BITS) + 256;

/// The low halves of all words, and then the high ones. Read as one, a word would stall behind the writes of its halves.
#[derive(Zeroable)]
pub(crate) struct WordBank([u64; 2 * WORDS]);

/// A bank for one machine, with whatever an earlier one has left in it.
pub(crate) enum Lease {
    Kept(MutexGuard<'static, WordBank>),
    Extra(Box<WordBank>),
}

impl Lease {
    pub fn new() -> Lease {
        // An allocator would write all the zeros, which takes as long as an easy check. These pages cost nothing until
        // they are used, and few are.
        static BANKS: [Mutex<WordBank>; 8] = [const { Mutex::new(WordBank([0; 2 * WORDS])) }; 8];
        match BANKS.iter().find_map(|bank| bank.try_lock().ok()) {
            Some(bank) => Lease::Kept(bank),
            None => Lease::Extra(bytemuck::zeroed_box()),
        }
    }

    pub fn bank(&mut self) -> &mut WordBank {
        match self {
            Lease::Kept(bank) => bank,
            Lease::Extra(bank) => bank,
        }
    }
}

impl WordBank {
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

    /// Nothing if it needs more than 64 bits with its sign.
    #[inline(always)]
    pub fn short(&self, register: Word) -> Option<i64> {
        let [low, high] = self.halves(register).map(u64::cast_signed);
        (low >> 63 == high).then_some(low)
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
