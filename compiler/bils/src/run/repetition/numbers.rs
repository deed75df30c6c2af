//! Sets of integers: those between two bounds that lie a multiple of some step apart.

use dashu_int::ops::{Gcd, RemEuclid};

use crate::Int;
use crate::helper::Width;

#[derive(Clone, PartialEq)]
pub(super) struct Numbers {
    /// Both are included, and a missing one is infinite.
    low: Option<Int>,
    high: Option<Int>,
    /// Each number is `offset` plus a multiple of `step`. It is 0 for a single number.
    step: Int,
    offset: Int,
}

fn gcd(a: &Int, b: &Int) -> Int {
    if a.is_zero() && b.is_zero() {
        Int::ZERO
    } else {
        a.gcd(b).into()
    }
}

impl Numbers {
    pub const ALL: Numbers = Numbers {
        low: None,
        high: None,
        step: Int::ONE,
        offset: Int::ZERO,
    };

    fn new(low: Option<Int>, high: Option<Int>, step: Int, offset: Int) -> Numbers {
        let offset = if step.is_zero() {
            offset
        } else {
            offset.rem_euclid(&step).into()
        };
        Numbers {
            low,
            high,
            step,
            offset,
        }
    }

    pub fn only(number: Int) -> Numbers {
        Numbers::new(
            Some(number.clone()),
            Some(number.clone()),
            Int::ZERO,
            number,
        )
    }

    pub fn between(low: Int, high: Option<Int>) -> Numbers {
        Numbers::new(Some(low), high, Int::ONE, Int::ZERO)
    }

    pub fn single(&self) -> Option<&Int> {
        self.step.is_zero().then_some(&self.offset)
    }

    pub fn is_at_least(&self, bound: &Int) -> bool {
        self.low.as_ref().is_some_and(|low| low >= bound)
    }

    pub fn is_at_most(&self, bound: &Int) -> bool {
        self.high.as_ref().is_some_and(|high| high <= bound)
    }

    pub fn is_within(&self, width: Width) -> bool {
        self.is_at_least(&width.least()) && self.is_at_most(&width.greatest())
    }

    pub fn lacks_zero(&self) -> bool {
        self.is_at_least(&Int::ONE) || self.is_at_most(&Int::NEG_ONE) || !self.offset.is_zero()
    }

    pub fn plus(&self, other: &Numbers) -> Numbers {
        let sum = |a: &Option<Int>, b: &Option<Int>| Some(a.as_ref()? + b.as_ref()?);
        Numbers::new(
            sum(&self.low, &other.low),
            sum(&self.high, &other.high),
            gcd(&self.step, &other.step),
            &self.offset + &other.offset,
        )
    }

    pub fn minus(&self, other: &Numbers) -> Numbers {
        self.plus(&other.times(&Numbers::only(Int::NEG_ONE)))
    }

    pub fn times(&self, other: &Numbers) -> Numbers {
        let (numbers, factor) = match (self.single(), other.single()) {
            (_, Some(factor)) => (self, factor),
            (Some(factor), _) => (other, factor),
            _ => return Numbers::ALL,
        };
        if factor.is_zero() {
            return Numbers::only(Int::ZERO);
        }
        let [mut low, mut high] =
            [&numbers.low, &numbers.high].map(|end| Some(end.as_ref()? * factor));
        if *factor < Int::ZERO {
            std::mem::swap(&mut low, &mut high);
        }
        Numbers::new(
            low,
            high,
            &numbers.step * factor * factor.signum(),
            &numbers.offset * factor,
        )
    }

    /// Holds each remainder, whose sign is that of the number. The divisor is positive.
    pub fn remainders(&self, divisor: &Int) -> Numbers {
        let low = if self.is_at_least(&Int::ZERO) {
            Int::ZERO
        } else {
            1 - divisor
        };
        Numbers::new(
            Some(low),
            Some(divisor - 1),
            gcd(&self.step, divisor),
            self.offset.clone(),
        )
    }

    /// Holds those that are within the width. If there are none, its bounds have crossed, and it stands for no run.
    pub fn clipped(&self, width: Width) -> Numbers {
        Numbers {
            low: self.low.clone().max(Some(width.least())),
            high: Some(
                self.high
                    .clone()
                    .map_or(width.greatest(), |high| high.min(width.greatest())),
            ),
            ..self.clone()
        }
    }

    pub fn wrapped(&self, width: Width) -> Numbers {
        if self.is_within(width) {
            return self.clone();
        }
        let step = gcd(&self.step, &(Int::ONE << width.bits as usize));
        Numbers::new(
            Some(width.least()),
            Some(width.greatest()),
            step,
            self.offset.clone(),
        )
    }

    /// Holds both. A bound that has to move goes on to 0, 1 or the limit of a type, so it moves only a few times.
    pub fn widened(&self, other: &Numbers) -> Numbers {
        let limits = Width::ALL
            .into_iter()
            .flat_map(|width| [width.least(), width.greatest()]);
        let stops = limits.chain([Int::ONE, Int::NEG_ONE]);
        let low = match &self.low {
            Some(low) if !other.is_at_least(low) => {
                stops.clone().filter(|it| other.is_at_least(it)).max()
            }
            low => low.clone(),
        };
        let high = match &self.high {
            Some(high) if !other.is_at_most(high) => stops.filter(|it| other.is_at_most(it)).min(),
            high => high.clone(),
        };
        let step = gcd(
            &gcd(&self.step, &other.step),
            &(&self.offset - &other.offset),
        );
        Numbers::new(low, high, step, self.offset.clone())
    }
}

#[test]
fn each_operation_holds_each_result() {
    let holds = |set: &Numbers, number: Int| !set.minus(&Numbers::only(number)).lacks_zero();
    let members = [-300, -129, -7, -4, 0, 1, 2, 6, 127, 250].map(Int::from);
    let pairs = || {
        members
            .iter()
            .flat_map(|a| members.iter().map(move |b| (a, b)))
    };
    let set = |a: &Int, b: &Int| Numbers::only(a.clone()).widened(&Numbers::only(b.clone()));
    for ((a, a2), (b, b2)) in pairs().flat_map(|first| pairs().map(move |second| (first, second))) {
        let (xs, ys) = (set(a2, a), set(b, b2));
        assert!(
            holds(&xs.plus(&ys), a + b)
                && holds(&xs.minus(&ys), a - b)
                && holds(&xs.times(&ys), a * b)
        );
        assert!(holds(&xs.widened(&ys), a.clone()) && holds(&xs.widened(&ys), b.clone()));
        assert!(*b <= Int::ZERO || holds(&xs.remainders(b), a % b));
        for width in Width::ALL.into_iter().filter(|it| it.bits == 8) {
            assert!(holds(&xs.wrapped(width), width.wrap(a)));
            assert!(!width.contains(a) || holds(&xs.clipped(width), a.clone()));
        }
    }
    assert!(
        set(&1.into(), &3.into())
            .wrapped(Width::ALL[0])
            .lacks_zero()
    );
}
