//! Makes a float in a witness short: a small whole number, or else few digits and a small exponent.

use bils::helper::{FloatOp, Format};
use bils::{Int, Value};

use super::{Path, Shrinker, replaced};

/// The floats that read best, the best first.
const PLAIN: [f64; 16] = [
    0.0, 1.0, -1.0, 2.0, 3.0, 0.5, -0.5, 10.0, 0.1, 0.2, 0.3, -2.0, 1.5, 2.5, 100.0, -0.0,
];
/// A rank in both formats, that nothing else is likely to be.
const MARKER: i32 = 0x3f9e_0651;

impl Shrinker<'_> {
    /// The format of the integer at the path, if it is a float. Only a side's guard tells, by testing for one.
    pub(super) fn format_at(&mut self, path: &Path) -> Option<Format> {
        if !self.has_floats {
            return None;
        }
        let script = replaced(
            &self.witness.script[..=path[0][0]],
            path,
            &Value::Int(MARKER.into()),
        );
        for machine in &mut self.referee.machines {
            for (format, tested) in machine.play(&script, &[], self.fuel).floats {
                if tested == MARKER.into() {
                    return Some(format);
                }
            }
        }
        None
    }

    pub(super) fn simplify_float(&mut self, path: &Path, format: Format, rank: Int) {
        let mut settles =
            |candidate: Int| candidate == rank || self.attempt_value(path, Value::Int(candidate));
        if PLAIN.into_iter().any(|value| settles(format.rank(value))) {
            return;
        }
        let Some((digits, exponent)) = format.decimal(&rank) else {
            return;
        };
        let decimal = |digits: i64, exponent: i32| {
            let exponent = Int::from(exponent);
            FloatOp::Decimal.apply(format, [&digits.into(), &exponent, &exponent])
        };
        let places = digits.unsigned_abs().ilog10();
        let top = exponent + places as i32;
        // A power of ten, as near to 1 as it can be, and then more and more of its own digits.
        let mut candidates = Vec::new();
        for distance in 1..top.abs().min(24) {
            candidates.push(decimal(digits.signum(), distance * top.signum()));
        }
        candidates.push(decimal(digits.signum(), top));
        for dropped in (1..=places).rev() {
            let kept = digits / 10i64.pow(dropped);
            candidates.extend(
                [kept, kept + digits.signum()].map(|kept| decimal(kept, exponent + dropped as i32)),
            );
        }
        candidates.into_iter().any(settles);
    }
}
