//! Mutants: where runs that rustc confirms tell two programs apart, the verdict is `inequivalent`.
//! Running out of time is no excuse there. Elsewhere any verdict will do whose witness holds.

use std::time::Duration;

use api::{Ints, Source, Sources, Verdict};
use fastrand::Rng;
use rust2bils_core::witness::show;
use trust::mutate::mutants;
use trust::sample::Sampler;
use trust::trial::{Trial, disagreements};
use trust::verdict::check;
use trust::{expect_no_faults, generate, pairs, seeds};

/// For a mutant that runs tell apart. It is far more than one needs, so that a busy machine does not fail the test.
const PATIENCE: Duration = Duration::from_secs(120);
const GLANCE: Duration = Duration::from_millis(1500);
const SAMPLES: usize = 40;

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
                ..Sources::default()
            };
            if !mutant.has_the_bils_of(&original)
                && self.judge(&name, &sources, [left, mutant], seed)
            {
                return;
            }
        }
    }

    fn judge(&mut self, name: &str, sources: &Sources, mut sides: [Trial; 2], seed: u64) -> bool {
        let difference = sampled_difference(&mut sides, seed);
        // A difference that rests on a choice that std leaves open rules out a proof, and is no witness.
        let must_refute = difference.is_some() && !sides.iter().any(Trial::has_open_choices);
        let report = check(sources, if must_refute { PATIENCE } else { GLANCE });
        let verdict = report.verdict.name();
        match (report.verdict, &report.witness, difference) {
            (Verdict::Error, ..) => return false,
            (Verdict::Inequivalent, Some(witness), _) if witness.script.is_empty() => {
                if let Some([left, right]) = outcomes(&mut sides, &witness.arguments)
                    && left == right
                {
                    self.faults
                        .push(format!("{name}: on the witness {witness} each side {left}"));
                }
            }
            (Verdict::Inconclusive, ..) if !must_refute => {}
            (Verdict::Equivalent | Verdict::Inconclusive, _, Some(difference)) => {
                self.faults
                    .push(format!("{name}: {verdict}, but {difference}"));
            }
            _ => {}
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
        assert!(
            refuted > 0,
            "no mutant was refuted, so no witness was tested"
        );
        assert!(proved > 0, "no mutant was proved, so no proof was tested");
        [self.faults, disagreements(&self.trials)].concat()
    }
}

/// What each side does, if both come to an end. rustc's build is later held to it.
fn outcomes(sides: &mut [Trial; 2], input: &[String]) -> Option<[String; 2]> {
    let [left, right] = sides.each_mut().map(|side| side.add_arguments(input));
    Some([left.ok()??, right.ok()??])
}

fn sampled_difference(sides: &mut [Trial; 2], seed: u64) -> Option<String> {
    let parameters = sides[0].boundary().parameters.clone();
    let mut sampler = Sampler::new(seed);
    for count in 0..SAMPLES {
        let input = parameters
            .iter()
            .map(|it| show(&it.shape, &sampler.value(&it.shape, count % 4)));
        let input: Vec<_> = input.collect();
        if let Some([left, right]) = outcomes(sides, &input)
            && left != right
        {
            return Some(format!("on {input:?} left {left} and right {right}"));
        }
    }
    None
}

#[test]
fn no_mutant_of_a_generated_program_gets_a_wrong_verdict() {
    expect_no_faults(|| {
        let mut audit = Audit::default();
        for seed in seeds(0..40) {
            let kind = match seed % 5 {
                4 => generate::Kind::Floats,
                _ => generate::Kind::Typed,
            };
            let text = kind.program(seed);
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
            // A method may differ on fields that no client can make.
            .filter(|pair| !pair.name.starts_with("types/"))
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
