//! Easier questions that are asked before the pair's own. Only a proof counts.

use checker::{Clock, Plays, Verdict};

use crate::subject::Subject;

/// The share of the time after which the proof without digits gives up.
const DIGITS_SHARE: f64 = 0.6;

/// A proof that holds however numbers are written as digits.
pub(crate) fn prove_without_digits(
    subject: &Subject,
    plays: Plays,
    clock: &mut Clock,
) -> Option<Verdict> {
    let translation = subject.translation()?;
    if translation.boundary.prints {
        return None;
    }
    let pair = mapping::with_unknown_digits(translation)?;
    let verdict = clock.within_share(DIGITS_SHARE, |clock| {
        checker::check(&pair, subject.meaning(), plays, clock)
    });
    matches!(verdict, Verdict::Equivalent(_)).then_some(verdict)
}
