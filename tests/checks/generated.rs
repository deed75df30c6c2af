//! Generated programs against rustc.

use trust::trial::{Trial, disagreements};
use trust::{expect_no_faults, generate, seeds};

#[test]
fn generated_programs_run_as_rustcs_builds_do() {
    expect_no_faults(|| {
        let seeds: Vec<u64> = seeds(0..100).collect();
        let (mut faults, mut returning, mut runs) = (Vec::new(), 0, 0);
        for batch in seeds.chunks(100) {
            let (mut trials, known) = (Vec::new(), faults.len());
            for (&seed, ints) in batch
                .iter()
                .flat_map(|seed| crate::MODES.map(|ints| (seed, ints)))
            {
                match Trial::new(&format!("seed {seed}"), &generate::program(seed), ints) {
                    Ok(mut trial) => {
                        trial.add_samples(seed, 6);
                        faults.extend(
                            (trial.unfinished > 0)
                                .then(|| format!("seed {seed}: a run does not end")),
                        );
                        (returning, runs) = (returning + trial.tally().0, runs + trial.tally().1);
                        trials.push(trial);
                    }
                    Err(fault) => faults.push(fault),
                }
            }
            faults.extend(disagreements(&trials));
            faults[known..].iter().for_each(|fault| println!("{fault}"));
            println!(
                "to seed {}: {runs} runs, {returning} return, {} faults",
                batch[batch.len() - 1],
                faults.len()
            );
        }
        faults
    });
}
