//! Mutants: where runs that rustc confirms tell two programs apart, the verdict is never `equivalent`.

use std::time::Duration;

use api::{Ints, Source, Sources, Verdict};
use fastrand::Rng;
use rust2bils_core::witness::show;
use trust::mutate::mutants;
use trust::sample::Sampler;
use trust::trial::{Trial, disagreements};
use trust::verdict::check;
use trust::{expect_no_faults, generate, pairs, seeds};

const TIMEOUT: Duration = Duration::from_millis(1500);

#[derive(Default)]
struct Audit {
    trials: Vec<Trial>,
    faults: Vec<String>,
    verdicts: Vec<Verdict>,
}

impl Audit {
    /// Compares `kept` with one mutant of `changed` that compiles.
    fn mutate(&mut self, name: &str, kept: &str, changed: &str, ints: Ints, seed: u64) {
        let mut mutants = mutants(changed);
        Rng::with_seed(seed).shuffle(&mut mutants);
        let Ok(original) = Trial::new(name, changed, ints) else {
            return self.faults.push(format!("{name} does not compile"));
        };
        if original.calls_c() {
            return;
        }
        for (change, text) in mutants {
            let name = format!("{name} with {change}");
            let (Ok(mutant), Ok(left)) = (
                Trial::new(&name, &text, ints),
                Trial::new(&name, kept, ints),
            ) else {
                continue;
            };
            let sources = Sources {
                left: Source::rust(kept),
                right: Source::rust(text),
                ints,
                edition: None,
            };
            if !mutant.has_the_bils_of(&original)
                && self.judge(&name, &sources, [left, mutant], seed)
            {
                return;
            }
        }
    }

    fn judge(&mut self, name: &str, sources: &Sources, mut sides: [Trial; 2], seed: u64) -> bool {
        let report = check(sources, TIMEOUT);
        let inputs = match (report.verdict, &report.witness) {
            (Verdict::Error, _) => return false,
            (Verdict::Inequivalent, Some(witness)) if witness.script.is_empty() => {
                vec![witness.arguments.clone()]
            }
            (Verdict::Equivalent, _) => {
                let (mut sampler, parameters) =
                    (Sampler::new(seed), &sides[0].boundary().parameters);
                let input = |count: usize| {
                    parameters
                        .iter()
                        .map(|it| show(&it.shape, &sampler.value(&it.shape, count % 4)))
                        .collect()
                };
                (0..40).map(input).collect()
            }
            _ => Vec::new(),
        };
        for input in inputs {
            let [Ok(Some(left)), Ok(Some(right))] =
                sides.each_mut().map(|side| side.add_arguments(&input))
            else {
                continue;
            };
            if (left == right) != (report.verdict == Verdict::Equivalent) {
                let verdict = report.verdict.name();
                self.faults.push(format!(
                    "{name}: {verdict}, but on {input:?} left {left} and right {right}"
                ));
                break;
            }
        }
        self.verdicts.push(report.verdict);
        self.trials.extend(sides);
        true
    }

    fn finish(self) -> Vec<String> {
        let count = |verdict| self.verdicts.iter().filter(|it| **it == verdict).count();
        let [proved, refuted, open] = [
            Verdict::Equivalent,
            Verdict::Inequivalent,
            Verdict::Inconclusive,
        ]
        .map(count);
        println!(
            "{} mutants: {proved} proved, {refuted} refuted, {open} inconclusive",
            self.verdicts.len()
        );
        assert!(refuted > 0, "no mutant was refuted, so nothing was tested");
        [self.faults, disagreements(&self.trials)].concat()
    }
}

#[test]
fn no_mutant_of_a_generated_program_gets_a_wrong_verdict() {
    expect_no_faults(|| {
        let mut audit = Audit::default();
        for seed in seeds(0..40) {
            let text = generate::program(seed);
            audit.mutate(
                &format!("seed {seed}"),
                &text,
                &text,
                crate::MODES[seed as usize % 2],
                seed,
            );
        }
        audit.finish()
    });
}

#[test]
fn no_mutant_of_an_equivalent_pair_gets_a_wrong_verdict() {
    expect_no_faults(|| {
        let mut audit = Audit::default();
        for pair in pairs::all()
            .iter()
            .filter(|pair| pair.label.expect == Verdict::Equivalent)
        {
            for seed in seeds(0..2) {
                let (side, kept, changed) = if seed % 2 == 0 {
                    ("left", &pair.right, &pair.left)
                } else {
                    ("right", &pair.left, &pair.right)
                };
                audit.mutate(
                    &format!("{}/{side}", pair.name),
                    kept,
                    changed,
                    Ints::Checked,
                    seed,
                );
            }
        }
        audit.finish()
    });
}
