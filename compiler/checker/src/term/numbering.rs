//! Gives each assignment of some unknowns a number, so that all can be tried and the work divided.

use bils::Int;

use super::{Model, Range, Term};

/// The unknowns are the digits of the number, the first being the lowest.
pub(crate) struct Numbering {
    pub(super) digits: Vec<Digit>,
    pub count: u64,
}

/// An unknown counts up from its value nearest to zero, and goes on from its least value after its greatest.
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

    pub fn model(&self, number: u64) -> Model {
        let value = |it: &Digit| &it.low + (number / it.stride + it.start) % it.count;
        self.digits
            .iter()
            .map(|digit| (digit.unknown, value(digit)))
            .collect()
    }
}
