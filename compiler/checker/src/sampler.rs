//! Seeded integers of the kinds at which programs go wrong: small, at a limit, or named in the program.

mod float;

use bils::Int;
use bils::helper::Format;
use fastrand::Rng;

use crate::term::{Range, floor_mod, power_of_two};

pub(crate) struct Sampler {
    pub rng: Rng,
    /// The formats of the floats that the programs use.
    pub formats: Vec<Format>,
    literals: Vec<Int>,
    /// The share, out of 8, of values in the current sample that are small.
    smallness: u8,
    /// Small values lie within this distance of zero.
    spread: i32,
    recent: Vec<Int>,
}

impl Sampler {
    pub fn new(literals: Vec<Int>) -> Sampler {
        Sampler {
            rng: Rng::with_seed(0x5eed),
            formats: Vec::new(),
            literals,
            smallness: 8,
            spread: 2,
            recent: Vec::new(),
        }
    }

    /// Starts a sample. Its values share a mood, since many faults need all of them to be small at once.
    pub fn begin(&mut self) {
        self.smallness = [8, 8, 6, 4, 1, 0][self.rng.usize(..6)];
        self.spread = [1, 2, 4, 10, 40, 300][self.rng.usize(..6)];
        self.recent.clear();
    }

    pub fn draw(&mut self, range: &Range) -> Int {
        match self.draw_float(range) {
            Some(rank) => self.remember(rank),
            None => self.draw_whole(range),
        }
    }

    /// For a number that is known to be no float.
    pub fn draw_whole(&mut self, range: &Range) -> Int {
        let value = self.draw_integer(range);
        self.remember(value)
    }

    fn remember(&mut self, value: Int) -> Int {
        if self.recent.len() < 16 {
            self.recent.push(value.clone());
        }
        value
    }

    fn draw_integer(&mut self, range: &Range) -> Int {
        let near = self.rng.i8(-1..=1) * i8::from(self.rng.bool());
        let value = if self.rng.u8(..8) < self.smallness {
            let small = range.nearest(Int::ZERO) + self.rng.i32(-self.spread..=self.spread);
            if range.contains(&small) {
                small
            } else {
                range.nearest(Int::ZERO) * 2 - small
            }
        } else {
            let bits = range.bits().unwrap_or(34).min(128);
            let kind = match self.rng.u8(..8) {
                0 => range.low.clone(),
                1 => range.high.clone(),
                2 | 3 => self.rng.choice(&self.literals).cloned(),
                4 => self.rng.choice(&self.recent).cloned(),
                5 => Some(power_of_two(self.rng.usize(..bits))),
                6 => Some(Int::from(
                    self.rng.i128(..) >> (127 - self.rng.usize(..bits)),
                )),
                _ => None,
            };
            kind.map_or_else(
                || Int::from(self.rng.i128(..) >> (128 - bits)),
                |value| value + near,
            )
        };
        if range.contains(&value) {
            return value;
        }
        match (&range.low, range.count()) {
            (Some(low), Some(count)) => low + floor_mod(&(value - low), &count),
            _ => range.nearest(value),
        }
    }
}
