//! Fourier and Motzkin's elimination. Each inequality is rounded to the integers, as in Pugh's Omega test (1991).
//!
//! To remove `x`, each upper bound on it is added to each lower one, in the multiples that cancel it.

use bils::Int;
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

/// The assumptions that no integers meet. Nothing if none is found.
pub(super) fn contradiction(mut new: Vec<Inequality>, clock: &Clock) -> Option<Vec<usize>> {
    // For each sum of unknowns, its greatest constant and the reasons for that.
    let mut system: FxHashMap<Vec<(Term, Int)>, _> = FxHashMap::default();
    loop {
        clock.spend(MAKING * new.len() as Steps + LOOK * system.len() as Steps);
        for Inequality { sum, reasons } in new.drain(..) {
            let Linear { parts, constant } = rounded(sum);
            if parts.is_empty() && constant > Int::ZERO {
                return Some(reasons);
            }
            let is_tighter =
                |(known, why): &(Int, Vec<usize>)| (&constant, why.len()) > (known, reasons.len());
            if !parts.is_empty() && system.get(&parts).is_none_or(is_tighter) {
                system.insert(parts, (constant, reasons));
            }
        }
        let unknowns = cheapest(system.keys())?;
        let multiple = |parts: &[(Term, Int)]| {
            parts
                .iter()
                .find(|(part, _)| unknowns.binary_search(part).is_ok())
                .map(|it| it.1.clone())
        };
        let (mut upper, mut lower) = (Vec::new(), Vec::new());
        for (parts, (constant, reasons)) in system.extract_if(|parts, _| multiple(parts).is_some())
        {
            let multiple = multiple(&parts)?;
            let side = if multiple > Int::ZERO {
                &mut upper
            } else {
                &mut lower
            };
            side.push((
                multiple,
                Inequality {
                    sum: Linear { parts, constant },
                    reasons,
                },
            ));
        }
        if unknowns.len() > 1 {
            continue;
        }
        if system.len() + upper.len() * lower.len() > MAX_INEQUALITIES || clock.expired() {
            return None;
        }
        for (above, first) in &upper {
            for (below, second) in &lower {
                let mut sum = Linear::default();
                sum.add(&first.sum, &-below);
                sum.add(&second.sum, above);
                let mut reasons = [&first.reasons[..], &second.reasons].concat();
                reasons.sort_unstable();
                reasons.dedup();
                new.push(Inequality {
                    sum: sum.tidied(),
                    reasons,
                });
            }
        }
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
fn cheapest<'a>(sums: impl Iterator<Item = &'a Vec<(Term, Int)>>) -> Option<Vec<Term>> {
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
