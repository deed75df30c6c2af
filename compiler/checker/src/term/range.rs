//! Intervals of integers, and the little number theory that terms need.

use std::collections::BTreeSet;

use bils::Int;
use dashu_int::ops::{BitTest, DivEuclid, Gcd, RemEuclid, UnsignedAbs};

/// An end beyond this many bits is forgotten, so that ranges stay cheap.
const MAX_BITS: usize = 4096;

/// Both ends are included. A missing one is infinite.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Range {
    pub low: Option<Int>,
    pub high: Option<Int>,
}

pub(crate) fn power_of_two(exponent: usize) -> Int {
    Int::ONE << exponent
}

/// The `n` for which the value is 2 to the `n`.
pub(crate) fn exponent_of(value: &Int) -> Option<usize> {
    value
        .trailing_zeros()
        .filter(|zeros| *value == power_of_two(*zeros))
}

/// Of the magnitude.
pub(crate) fn bit_length(value: &Int) -> usize {
    value.unsigned_abs().bit_len()
}

/// The divisor is positive.
pub(crate) fn floor_div(value: &Int, divisor: &Int) -> Int {
    value.div_euclid(divisor)
}

pub(crate) fn floor_mod(value: &Int, divisor: &Int) -> Int {
    value.rem_euclid(divisor).into()
}

pub(crate) fn gcd(a: &Int, b: &Int) -> Int {
    if a.is_zero() && b.is_zero() {
        Int::ZERO
    } else {
        a.gcd(b).into()
    }
}

/// Unlike `collect`, this links no sort, which the page would have to download.
pub(crate) fn ascending(values: impl IntoIterator<Item = Int>) -> BTreeSet<Int> {
    let mut set = BTreeSet::new();
    set.extend(values);
    set
}

fn both(a: &Option<Int>, b: &Option<Int>, join: impl FnOnce(&Int, &Int) -> Int) -> Option<Int> {
    Some(join(a.as_ref()?, b.as_ref()?))
}

impl Range {
    pub const ALL: Range = Range {
        low: None,
        high: None,
    };
    pub const NATURAL: Range = Range {
        low: Some(Int::ZERO),
        high: None,
    };

    pub fn new(low: impl Into<Int>, high: impl Into<Int>) -> Range {
        Range {
            low: Some(low.into()),
            high: Some(high.into()),
        }
    }

    pub fn point(value: Int) -> Range {
        Range::new(value.clone(), value)
    }

    pub fn ends(&self) -> Option<(&Int, &Int)> {
        self.low.as_ref().zip(self.high.as_ref())
    }

    pub fn only_value(&self) -> Option<&Int> {
        self.ends()
            .filter(|(low, high)| low == high)
            .map(|(low, _)| low)
    }

    pub fn count(&self) -> Option<Int> {
        self.ends().map(|(low, high)| high - low + 1)
    }

    pub fn is_empty(&self) -> bool {
        self.ends().is_some_and(|(low, high)| low > high)
    }

    pub fn is_at_least(&self, bound: &Int) -> bool {
        self.low.as_ref().is_some_and(|low| low >= bound)
    }

    pub fn is_at_most(&self, bound: &Int) -> bool {
        self.high.as_ref().is_some_and(|high| high <= bound)
    }

    pub fn is_natural(&self) -> bool {
        self.is_at_least(&Int::ZERO)
    }

    pub fn contains(&self, value: &Int) -> bool {
        self.low.as_ref().is_none_or(|low| low <= value)
            && self.high.as_ref().is_none_or(|high| value <= high)
    }

    pub fn nearest(&self, value: Int) -> Int {
        let value = self.low.iter().cloned().fold(value, Int::max);
        self.high.iter().cloned().fold(value, Int::min)
    }

    pub fn hull(&self, other: &Range) -> Range {
        Range {
            low: both(&self.low, &other.low, |a, b| a.min(b).clone()),
            high: both(&self.high, &other.high, |a, b| a.max(b).clone()),
        }
    }

    pub fn meet(&self, other: &Range) -> Range {
        Range {
            low: self.low.iter().chain(&other.low).max().cloned(),
            high: self.high.iter().chain(&other.high).min().cloned(),
        }
    }

    pub fn plus(&self, other: &Range) -> Range {
        Range {
            low: both(&self.low, &other.low, |a, b| a + b),
            high: both(&self.high, &other.high, |a, b| a + b),
        }
    }

    /// The image under a function that never decreases.
    pub fn map(&self, rising: impl Fn(&Int) -> Int) -> Range {
        Range {
            low: self.low.as_ref().map(&rising),
            high: self.high.as_ref().map(&rising),
        }
    }

    /// The factor is not zero.
    pub fn scaled(&self, factor: &Int) -> Range {
        let Range { low, high } = self.map(|end| end * factor);
        if *factor < Int::ZERO {
            Range {
                low: high,
                high: low,
            }
        } else {
            Range { low, high }
        }
    }

    pub fn times(&self, other: &Range) -> Range {
        let Some(((a, b), (c, d))) = self.ends().zip(other.ends()) else {
            return if self.is_natural() && other.is_natural() {
                Range::NATURAL
            } else {
                Range::ALL
            };
        };
        let corners = [a * c, a * d, b * c, b * d];
        Range {
            low: corners.iter().min().cloned(),
            high: corners.iter().max().cloned(),
        }
    }

    pub fn magnitude(&self) -> Range {
        if self.is_natural() {
            self.clone()
        } else {
            self.hull(&self.scaled(&Int::NEG_ONE)).meet(&Range::NATURAL)
        }
    }

    /// How many bits hold each value in two's complement, the sign included.
    pub fn bits(&self) -> Option<usize> {
        let bits = |end: &Int| {
            1 + if *end < Int::ZERO {
                bit_length(&(end + 1))
            } else {
                bit_length(end)
            }
        };
        self.ends().map(|(low, high)| bits(low).max(bits(high)))
    }

    pub(super) fn simplified(self) -> Range {
        let keep = |end: &Int| bit_length(end) <= MAX_BITS;
        Range {
            low: self.low.filter(keep),
            high: self.high.filter(keep),
        }
    }
}
