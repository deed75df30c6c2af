//! Gives each assignment of some unknowns a number, so that all can be tried and the work divided.

use std::ops;

use bils::Int;
use rustc_hash::FxHashMap;

use super::{Model, Range, Term, Terms};

/// The unknowns are the digits of the number, the first being the lowest.
#[derive(Clone)]
pub(crate) struct Numbering {
    pub(super) digits: Vec<Digit>,
    pub count: u64,
}

/// An unknown counts up from its value nearest to zero, and goes on from its least value after its greatest.
#[derive(Clone)]
pub(super) struct Digit {
    pub unknown: Term,
    pub low: Int,
    pub count: u64,
    /// How far above `low` it starts.
    pub start: u64,
    /// The product of the counts before it.
    pub stride: u64,
}

impl Numbering {
    /// Nothing if there are more than 2^48 assignments.
    pub fn new(unknowns: impl IntoIterator<Item = (Term, Range)>) -> Option<Numbering> {
        let (mut digits, mut stride) = (Vec::new(), 1u64);
        for (unknown, range) in unknowns {
            let (count, low) = (range.count()?.try_into().ok()?, range.low.clone()?);
            digits.push(Digit {
                unknown,
                start: (range.nearest(Int::ZERO) - &low).try_into().ok()?,
                low,
                count,
                stride,
            });
            stride = stride.checked_mul(count)?;
        }
        (stride <= 1 << 48).then_some(Numbering {
            digits,
            count: stride,
        })
    }

    /// The formula and the numbering for just these numbers, where the high digits take only a few of their values.
    /// The narrower ranges settle many of its tests.
    pub fn within(
        &self,
        terms: &mut Terms,
        formula: Term,
        numbers: ops::Range<u64>,
    ) -> (Term, Numbering) {
        let (mut narrowed, mut stand_ins) = (self.clone(), FxHashMap::default());
        for digit in &mut narrowed.digits {
            let [first, last] =
                [numbers.start, numbers.end - 1].map(|it| it / digit.stride + digit.start);
            if first / digit.count == last / digit.count {
                let [low, high] = [first, last].map(|it| &digit.low + it % digit.count);
                let stand_in = terms.variable(terms.sort(digit.unknown), Range::new(low, high));
                stand_ins.insert(digit.unknown, stand_in);
                digit.unknown = stand_in;
            }
        }
        (terms.substitute(&[formula], &stand_ins)[0], narrowed)
    }

    pub fn model(&self, number: u64) -> Model {
        let value = |it: &Digit| &it.low + (number / it.stride + it.start) % it.count;
        self.digits
            .iter()
            .map(|digit| (digit.unknown, value(digit)))
            .collect()
    }
}
