//! Fourier and Motzkin's elimination. Each inequality is rounded to the integers, as in Pugh's Omega test (1991).
//!
//! To remove `x`, each upper bound on it is added to each lower one, in the multiples that cancel it. If two of them
//! make an equation that gives `x`, it is enough to add those to the others.

use bils::Int;
use dashu_int::ops::UnsignedAbs;
use rustc_hash::FxHashMap;

use crate::clock::{Clock, Steps};
use crate::term::{Linear, Term, floor_div, gcd};

const MAX_INEQUALITIES: usize = 1500;
/// The price of making an inequality, and of looking at one.
const MAKING: Steps = 400;
const LOOK: Steps = 25;

/// The sum is at most 0.
pub(super) struct Inequality {
    pub sum: Linear,
    /// The assumptions that it follows from, in ascending order.
    pub reasons: Vec<usize>,
}

type Parts = Vec<(Term, Int)>;

#[derive(Default)]
struct System {
    /// For each sum of unknowns, its greatest constant and the reasons for that.
    inequalities: FxHashMap<Parts, (Int, Vec<usize>)>,
    /// Sums that were bounded from both sides by one constant when they were added.
    equations: Vec<Parts>,
}

/// The assumptions that no integers meet. Nothing if none is found.
pub(super) fn contradiction(given: Vec<Inequality>, clock: &Clock) -> Option<Vec<usize>> {
    let mut system = System::default();
    if let Err(reasons) = system.extend(given, clock) {
        return Some(reasons);
    }
    let mut new = system.bounds_of_quotients();
    loop {
        if let Err(reasons) = system.extend(new, clock) {
            return Some(reasons);
        }
        new = match system.take_equation() {
            Some((unknown, [upper, lower])) => {
                let [uppers, lowers] = system.take_bounds(&[unknown]);
                let uppers = uppers.iter().map(|it| cancelled(unknown, it, &lower));
                uppers
                    .chain(lowers.iter().map(|it| cancelled(unknown, &upper, it)))
                    .collect()
            }
            None => {
                let unknowns = cheapest(system.inequalities.keys())?;
                let [uppers, lowers] = system.take_bounds(&unknowns);
                if unknowns.len() > 1 {
                    Vec::new()
                } else if system.inequalities.len() + uppers.len() * lowers.len() > MAX_INEQUALITIES
                    || clock.expired()
                {
                    return None;
                } else {
                    let pairs = uppers
                        .iter()
                        .flat_map(|upper| lowers.iter().map(move |lower| (upper, lower)));
                    pairs
                        .map(|(upper, lower)| cancelled(unknowns[0], upper, lower))
                        .collect()
                }
            }
        };
    }
}

impl System {
    /// The error holds the reasons for a contradiction.
    fn extend(&mut self, new: Vec<Inequality>, clock: &Clock) -> Result<(), Vec<usize>> {
        clock.spend(MAKING * new.len() as Steps + LOOK * self.inequalities.len() as Steps);
        new.into_iter()
            .try_for_each(|inequality| self.add(inequality))
    }

    fn add(&mut self, Inequality { sum, reasons }: Inequality) -> Result<(), Vec<usize>> {
        let Linear { parts, constant } = rounded(sum);
        if parts.is_empty() {
            return if constant > Int::ZERO {
                Err(reasons)
            } else {
                Ok(())
            };
        }
        let is_tighter =
            |(known, why): &(Int, Vec<usize>)| (&constant, why.len()) > (known, reasons.len());
        if !self.inequalities.get(&parts).is_none_or(is_tighter) {
            return Ok(());
        }
        if let Some((other, why)) = self.inequalities.get(&opposite(&parts)) {
            let excess = &constant + other;
            if excess > Int::ZERO {
                return Err(united(&reasons, why));
            } else if excess.is_zero() {
                self.equations.push(parts.clone());
            }
        }
        self.inequalities.insert(parts, (constant, reasons));
        Ok(())
    }

    /// What each inequality says of the unknown with its largest multiple, where the others have bounds of their own.
    ///
    /// Elimination rounds only what it happens to isolate, and would miss that `x / 64` is 2 for `x` in `144..192`.
    fn bounds_of_quotients(&self) -> Vec<Inequality> {
        let mut bounds = Vec::new();
        for (parts, (constant, reasons)) in &self.inequalities {
            let largest = parts
                .iter()
                .max_by_key(|(_, multiple)| multiple.unsigned_abs());
            let Some(largest) = largest.filter(|(_, multiple)| !is_unit(multiple)) else {
                continue;
            };
            let (mut constant, mut reasons) = (constant.clone(), reasons.clone());
            let mut others = parts.iter().filter(|part| *part != largest);
            let is_bounded = others.all(|(part, multiple)| {
                let Some((bound, why)) = self.inequalities.get(&vec![(*part, -multiple.signum())])
                else {
                    return false;
                };
                constant += bound * multiple.unsigned_abs();
                reasons = united(&reasons, why);
                true
            });
            if is_bounded {
                let parts = vec![largest.clone()];
                let sum = Linear { parts, constant };
                bounds.push(Inequality { sum, reasons });
            }
        }
        bounds
    }

    /// An unknown that an equation gives, with the halves of that: its upper bound and its lower one.
    fn take_equation(&mut self) -> Option<(Term, [Inequality; 2])> {
        while let Some(parts) = self.equations.pop() {
            // The newest unknown is mostly the one that is defined by the others.
            let Some((unknown, multiple)) = parts
                .iter()
                .rfind(|(_, multiple)| is_unit(multiple))
                .cloned()
            else {
                continue;
            };
            let mut halves = [opposite(&parts), parts];
            // An unknown that is removed takes both halves with it, and does not come back.
            if !self.inequalities.contains_key(&halves[0]) {
                continue;
            }
            if multiple.is_one() {
                halves.reverse();
            }
            let [upper, lower] = halves.map(|parts| {
                let (constant, reasons) = self.inequalities.remove(&parts)?;
                let sum = Linear { parts, constant };
                Some(Inequality { sum, reasons })
            });
            return Some((unknown, [upper?, lower?]));
        }
        None
    }

    /// Removes the inequalities that bound these unknowns from above, and those that bound them from below.
    fn take_bounds(&mut self, unknowns: &[Term]) -> [Vec<Inequality>; 2] {
        let is_lower = |parts: &Parts| {
            let (_, multiple) = parts
                .iter()
                .find(|(part, _)| unknowns.binary_search(part).is_ok())?;
            Some(*multiple < Int::ZERO)
        };
        let mut bounds = [Vec::new(), Vec::new()];
        for (parts, (constant, reasons)) in self
            .inequalities
            .extract_if(|parts, _| is_lower(parts).is_some())
        {
            let side = usize::from(is_lower(&parts) == Some(true));
            let sum = Linear { parts, constant };
            bounds[side].push(Inequality { sum, reasons });
        }
        bounds
    }
}

fn opposite(parts: &Parts) -> Parts {
    parts
        .iter()
        .map(|(part, multiple)| (*part, -multiple))
        .collect()
}

fn united(a: &[usize], b: &[usize]) -> Vec<usize> {
    let mut reasons = [a, b].concat();
    reasons.sort_unstable();
    reasons.dedup();
    reasons
}

/// The sum of an upper and a lower bound on the unknown, in which that does not occur.
fn cancelled(unknown: Term, upper: &Inequality, lower: &Inequality) -> Inequality {
    let [above, below] = [upper, lower].map(|bound| {
        let part = bound.sum.parts.iter().find(|(part, _)| *part == unknown);
        &part.expect("a bound on an unknown holds it").1
    });
    let mut sum = Linear::default();
    sum.add(&upper.sum, &-below);
    sum.add(&lower.sum, above);
    Inequality {
        sum: sum.tidied(),
        reasons: united(&upper.reasons, &lower.reasons),
    }
}

fn rounded(mut sum: Linear) -> Linear {
    if sum.parts.is_empty() || sum.parts.iter().any(|(_, multiple)| is_unit(multiple)) {
        return sum;
    }
    let divisor = sum
        .parts
        .iter()
        .fold(Int::ZERO, |divisor, (_, multiple)| gcd(&divisor, multiple));
    sum.parts
        .iter_mut()
        .for_each(|(_, multiple)| *multiple /= &divisor);
    sum.constant = -floor_div(&-sum.constant, &divisor);
    sum
}

fn is_unit(multiple: &Int) -> bool {
    multiple.is_one() || *multiple == Int::NEG_ONE
}

/// All the unknowns that are bounded on one side only, in order: their inequalities can always be met. If there is none,
/// one that adds the fewest inequalities, from among those whose multiples are all 1, for which nothing is lost.
fn cheapest<'a>(sums: impl Iterator<Item = &'a Parts>) -> Option<Vec<Term>> {
    #[derive(Default)]
    struct Uses {
        upper: isize,
        lower: isize,
        is_inexact: bool,
    }
    let mut all: FxHashMap<Term, Uses> = FxHashMap::default();
    for (part, multiple) in sums.flatten() {
        let uses = all.entry(*part).or_default();
        *(if *multiple > Int::ZERO {
            &mut uses.upper
        } else {
            &mut uses.lower
        }) += 1;
        uses.is_inexact |= !is_unit(multiple);
    }
    let mut free: Vec<_> = all
        .iter()
        .filter(|(_, uses)| uses.upper * uses.lower == 0)
        .map(|(part, _)| *part)
        .collect();
    free.sort_unstable();
    if !free.is_empty() {
        return Some(free);
    }
    let cost = |(part, uses): &(&Term, &Uses)| {
        (
            uses.is_inexact,
            uses.upper * uses.lower - uses.upper - uses.lower,
            **part,
        )
    };
    all.iter().min_by_key(cost).map(|(part, _)| vec![*part])
}
