//! Easier questions that are asked before the pair's own. Only a proof counts.

use bils::Pair;
use checker::{Clock, Engines, Hints, Plays, Verdict};

use crate::subject::Subject;

/// Shares of the remaining budget: for a first try without digits, for the pair itself, which may be the easier
/// after all, and for a last try without digits.
const SHARES: [f64; 3] = [0.05, 0.15, 0.35];

/// A proof that holds however numbers are written as digits, or a quick one of the pair itself.
pub(crate) fn prove_without_digits(
    subject: &Subject,
    plays: Plays,
    clock: &mut Clock,
) -> Option<Verdict> {
    let translation = subject.translation()?;
    if translation.boundary.prints {
        return None;
    }
    let without = mapping::with_unknown_digits(translation)?;
    for (pair, share) in [&without, subject.pair(), &without].into_iter().zip(SHARES) {
        match clock.within_share(share, |clock| prove(subject, pair, plays, clock)) {
            Verdict::Inconclusive(doubt) if !doubt.is_final => {}
            proof @ Verdict::Equivalent(_) => return Some(proof),
            _ => break,
        }
    }
    None
}

pub(crate) fn prove(subject: &Subject, pair: &Pair, plays: Plays, clock: &mut Clock) -> Verdict {
    let (hints, engines) = (Hints::default(), Engines::OnlyProofs);
    checker::check_with(
        pair,
        subject.meaning(),
        plays,
        crate::choices::of(subject),
        hints,
        engines,
        clock,
    )
}
