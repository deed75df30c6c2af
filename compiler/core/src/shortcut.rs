//! Easier questions that are asked before the pair's own. Only a proof counts.

use std::time::Duration;

use checker::{Host, Plays, Verdict};

use crate::subject::Subject;

/// The share of the time after which the proof without digits gives up.
const DIGITS_SHARE: f64 = 0.6;

/// A proof that holds however numbers are written as digits.
pub(crate) fn prove_without_digits(
    subject: &Subject,
    plays: Plays,
    host: &mut dyn Host,
) -> Option<Verdict> {
    let translation = subject.translation()?;
    if translation.boundary.prints {
        return None;
    }
    let pair = mapping::with_unknown_digits(translation)?;
    let mut host = Hurried(host, DIGITS_SHARE);
    let verdict = checker::check(&pair, subject.meaning(), plays, &mut host);
    matches!(verdict, Verdict::Equivalent(_)).then_some(verdict)
}

/// Stops at a share of the time, and leaves the rest for the check of the pair itself.
pub(crate) struct Hurried<'a>(pub &'a mut dyn Host, pub f64);

impl Host for Hurried<'_> {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    fn timeout(&self) -> Duration {
        self.0.timeout().mul_f64(self.1)
    }

    fn solver_starts_quickly(&self) -> bool {
        self.0.solver_starts_quickly()
    }

    fn solve(&mut self, script: &str, budget: Duration) -> Result<String, String> {
        self.0.solve(script, budget)
    }
}
