//! The proof in lockstep, with no runs before it to hide a false one.

use std::path::Path;
use std::time::Duration;

use api::{Ints, Source, Sources, Verdict};
use fastrand::Rng;
use rust2bils_core::Engines;
use trust::mutate::mutants;
use trust::verdict::check_with;
use trust::{expect_no_faults, is_selected, pairs, seeds};

const PATIENCE: Duration = Duration::from_secs(20);
/// For the search that tries to refute what was proved.
const GLANCE: Duration = Duration::from_millis(200);
const MUTANTS: usize = 3;

fn is_proved(sources: &Sources) -> bool {
    check_with(sources, Engines::Lockstep, PATIENCE).verdict == Verdict::Equivalent
}

#[test]
fn no_pair_that_may_differ_is_proved() {
    expect_no_faults(|| {
        let mut pairs = pairs::all();
        pairs.retain(|pair| pair.label.expect != Verdict::Equivalent && is_selected(&pair.name));
        pairs.retain(|pair| is_proved(&pair.sources(Ints::Checked)));
        pairs.into_iter().map(|pair| pair.name).collect()
    });
}

/// Those of the folders in `CASES`, or else the equivalent pairs.
fn originals() -> Vec<(String, Sources)> {
    let read = |path: &Path| std::fs::read_to_string(path).ok();
    let sources = |left: String, right: String, entry: Option<String>| {
        let [left, right] = [left, right].map(|text| Source {
            entry: entry.clone(),
            ..Source::rust(text)
        });
        Sources {
            left,
            right,
            ..Sources::default()
        }
    };
    let files = |folder: &Path| {
        Vec::from_iter(
            folder
                .read_dir()
                .unwrap()
                .map(|entry| entry.unwrap().path()),
        )
    };
    let mut originals = Vec::new();
    if let Some(folder) = std::env::var_os("CASES") {
        for case in files(folder.as_ref()) {
            let left = read(&case.join("left.rs")).unwrap();
            let right = read(&case.join("right.rs")).unwrap_or(left.clone());
            originals.push((
                case.display().to_string(),
                sources(left, right, read(&case.join("entry"))),
            ));
        }
    } else {
        let equivalent = pairs::all()
            .into_iter()
            .filter(|pair| pair.label.expect == Verdict::Equivalent);
        originals.extend(equivalent.map(|pair| (pair.name.clone(), pair.sources(Ints::Checked))));
    }
    originals.retain(|(name, _)| is_selected(name));
    originals.sort_by(|a, b| a.0.cmp(&b.0));
    originals
}

#[test]
fn no_mutant_that_a_run_tells_apart_is_proved() {
    expect_no_faults(|| {
        let (mut faults, mut counts) = (Vec::new(), [0; 3]);
        for (name, original) in originals()
            .into_iter()
            .filter(|(_, sources)| is_proved(sources))
        {
            counts[0] += 1;
            let mut variants = vec![("no change".to_owned(), original.right.text.to_string())];
            for seed in seeds(0..1) {
                let mut all = mutants(&original.right.text);
                Rng::with_seed(seed).shuffle(&mut all);
                variants.extend(all.into_iter().take(MUTANTS));
            }
            for (change, text) in variants {
                let mut sources = original.clone();
                sources.right.text = text.into();
                let is_proved = is_proved(&sources);
                counts[1 + usize::from(is_proved)] += 1;
                if is_proved
                    && let Some(witness) =
                        check_with(&sources, Engines::Runs { shares: 1 }, GLANCE).witness
                {
                    faults.push(format!("{name} with {change} is proved, but {witness}"));
                }
            }
        }
        let [pairs, refused, proved] = counts;
        println!(
            "{pairs} pairs are proved. Of their mutants, {} are and {refused} are not",
            proved - pairs
        );
        assert!(pairs > 0 && refused > 0, "nothing was tested");
        faults
    });
}
