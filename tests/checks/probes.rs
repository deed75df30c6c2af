//! The small programs in `tests/probes`, each aimed at one rule of names, order or temporaries.

use std::path::Path;

use api::Ints;
use trust::pairs::entries;
use trust::trial::{Trial, disagreements};
use trust::{expect_no_faults, is_selected};

#[test]
fn each_probe_runs_as_rustcs_build_does_or_is_refused_as_it_says() {
    expect_no_faults(|| {
        let (mut trials, mut faults) = (Vec::new(), Vec::new());
        for path in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("probes")) {
            let text = std::fs::read_to_string(&path).unwrap();
            let (shared, cases) = text.split_once("\n== ").unwrap();
            for case in cases.split("\n== ").filter(|case| is_selected(case)) {
                let (title, program) = case.split_once('\n').unwrap();
                let trial = Trial::new(title, &format!("{program}\n{shared}"), Ints::Checked);
                match (trial, title.split_once(" is refused: ")) {
                    (Ok(mut trial), None) => {
                        trial.add_samples(1, 6);
                        faults.extend(
                            (trial.tally().1 == 0).then(|| format!("{title}: no run ends")),
                        );
                        trials.push(trial);
                    }
                    (Err(fault), Some((_, cause))) if fault[title.len()..].contains(cause) => {}
                    (Ok(_), Some(_)) => faults.push(format!("{title}: it is accepted")),
                    (Err(fault), _) => faults.push(fault),
                }
            }
        }
        [faults, disagreements(&trials)].concat()
    });
}
