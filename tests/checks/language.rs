//! The programs in `tests/language`, each written for a corner of Rust that the generator does not reach.

use std::path::Path;

use trust::pairs::entries;
use trust::trial::{Trial, disagreements};
use trust::{expect_no_faults, is_selected};

#[test]
fn each_program_runs_as_rustcs_build_does() {
    expect_no_faults(|| {
        let (mut trials, mut faults) = (Vec::new(), Vec::new());
        for path in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("language")) {
            let (name, text) =
                (path.file_name().unwrap().to_string_lossy(), std::fs::read_to_string(&path).unwrap());
            for ints in crate::MODES.into_iter().filter(|_| is_selected(&name)) {
                match Trial::new(&name, &text, ints) {
                    Ok(mut trial) => {
                        trial.add_samples(1, 24);
                        faults.extend((trial.tally().0 == 0).then(|| format!("{name}: no run returns")));
                        trials.push(trial);
                    }
                    Err(fault) => faults.push(fault),
                }
            }
        }
        [faults, disagreements(&trials)].concat()
    });
}
