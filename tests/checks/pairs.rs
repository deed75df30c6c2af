//! The labelled pairs.

use std::time::Duration;

use api::{Ints, Verdict};
use trust::trial::{Trial, disagreements};
use trust::verdict::{check, reproduce};
use trust::{expect_no_faults, pairs};

/// Far more than a pair needs, so that a busy machine does not fail the test.
const PATIENCE: Duration = Duration::from_secs(120);
const GLANCE: Duration = Duration::from_secs(2);

#[test]
fn each_side_runs_as_rustcs_build_does() {
    expect_no_faults(|| {
        let (mut trials, mut faults) = (Vec::new(), Vec::new());
        for pair in pairs::all()
            .into_iter()
            .filter(|it| it.label.code.is_none())
        {
            for (side, text) in [("left", &pair.left), ("right", &pair.right)] {
                for ints in crate::MODES {
                    match Trial::new(&format!("{}/{side}", pair.name), text, ints) {
                        // C has no one behaviour to compare. `foreign.rs` runs the stubs of its witnesses.
                        Ok(trial) if trial.calls_c() => {}
                        // Nor has a hidden type one call. `types.rs` runs the clients of its witnesses.
                        Ok(trial) if trial.has_client() => {}
                        Ok(mut trial) => {
                            trial.add_samples(1, 24);
                            let is_untried =
                                trial.tally().1 == 0 && pair.label.expect == Verdict::Equivalent;
                            faults
                                .extend(is_untried.then(|| format!("{}: no run ends", pair.name)));
                            trials.push(trial);
                        }
                        Err(fault) => faults.push(fault),
                    }
                }
            }
        }
        [faults, disagreements(&trials)].concat()
    });
}

#[test]
fn each_equivalent_pair_has_its_verdict() {
    check_verdicts(|label| label == Verdict::Equivalent);
}

#[test]
fn each_other_pair_has_its_verdict_and_a_witness_that_reproduces() {
    check_verdicts(|label| label != Verdict::Equivalent);
}

fn check_verdicts(is_chosen: fn(Verdict) -> bool) {
    expect_no_faults(move || {
        let mut faults = Vec::new();
        for pair in pairs::all()
            .into_iter()
            .filter(|it| is_chosen(it.label.expect))
        {
            let may_be_open = pair.label.undecided.is_some();
            let ideal = pair
                .label
                .unbounded
                .or(pair.label.ideal)
                .map(|verdict| (Ints::Unbounded, verdict));
            for (ints, expected) in [(Ints::Checked, pair.label.expect)]
                .into_iter()
                .chain(ideal)
            {
                let report = check(
                    &pair.sources(ints),
                    if may_be_open { GLANCE } else { PATIENCE },
                );
                let fault = match &report.witness {
                    _ if may_be_open && report.verdict == Verdict::Inconclusive => None,
                    _ if report.verdict != expected => {
                        Some(format!("{}: {:?}", report.verdict.name(), report.reason))
                    }
                    _ if pair.label.code
                        != report.diagnostics.first().and_then(|it| it.code.clone()) =>
                    {
                        Some(format!("{:?}", report.diagnostics))
                    }
                    Some(witness) if ints == Ints::Checked => reproduce(witness).err(),
                    _ => None,
                };
                faults
                    .extend(fault.map(|fault| format!("{} ({}): {fault}", pair.name, ints.name())));
            }
        }
        faults
    });
}
