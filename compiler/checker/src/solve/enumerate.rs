//! Computes a formula for every assignment of its unknowns, if the budget is enough for that.

use super::{Answer, blast};
use crate::clock::Clock;
use crate::term::{Lanes, Numbering, Postorder, Range, Term, Terms, power_of_two};

const MAX_ASSIGNMENTS: u64 = 1 << 30;
/// The budget is looked at after this many.
const BLOCK: u64 = 1 << 14;

pub(super) fn solve(terms: &Terms, formula: Term, clock: &Clock) -> Answer {
    let Some(numbering) = numbering(terms, formula) else {
        return Answer::Unknown;
    };
    let Some(mut lanes) = Lanes::new(terms, formula, &numbering) else {
        return Answer::Unknown;
    };
    if lanes.cost_of(numbering.count) > clock.left() {
        return Answer::Unknown;
    }
    for first in (0..numbering.count).step_by(BLOCK as usize) {
        if clock.expired() {
            return Answer::Unknown;
        }
        if let Some(number) = lanes.find(first..numbering.count.min(first + BLOCK), clock) {
            return Answer::Possible(numbering.model(number));
        }
    }
    Answer::Impossible
}

/// If only some low bits of an unknown are read, one value for each pattern of them will do.
fn numbering(terms: &Terms, formula: Term) -> Option<Numbering> {
    let postorder = Postorder::new(terms, [formula]);
    let widths = blast::widths(terms, &postorder)?;
    let mut ranges = Vec::new();
    for unknown in postorder.unknowns(terms) {
        let (low, high) = terms.range(unknown).ends()?;
        let enough = low + power_of_two(widths[postorder.position(unknown)]) - 1;
        ranges.push((unknown, Range::new(low.clone(), high.clone().min(enough))));
    }
    Numbering::new(ranges).filter(|it| it.count <= MAX_ASSIGNMENTS)
}
