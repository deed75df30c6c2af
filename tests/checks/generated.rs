//! Generated programs against rustc.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;

use api::Ints;
use trust::generate::Kind;
use trust::trial::{Trial, disagreements};
use trust::{is_selected, seeds};

/// A batch has one kind and one mode, and is one call of rustc.
const BATCH: usize = 200;
const INPUTS: usize = 6;

#[derive(Default)]
struct Tally {
    programs: usize,
    refused: usize,
    /// Those in which the library lets std do anything on some input, so that rustc cannot disagree there.
    open: usize,
    runs: usize,
    returning: usize,
    /// At most one for a program.
    faults: Vec<String>,
}

#[test]
fn generated_programs_run_as_rustcs_builds_do() {
    let (batches, tallies) = (Mutex::new(batches()), Mutex::new(BTreeMap::new()));
    let next = || batches.lock().unwrap().pop();
    let work = || {
        while let Some((kind, ints, seeds)) = next() {
            let tally = try_batch(kind, ints, &seeds);
            let mut tallies = tallies.lock().unwrap();
            tallies
                .entry(kind)
                .or_insert_with(Tally::default)
                .add(tally);
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            let worker = thread::Builder::new().stack_size(rust2bils_core::STACK_BYTES);
            worker.spawn_scoped(scope, work).unwrap();
        }
    });
    let mut faults = Vec::new();
    for (kind, tally) in tallies.into_inner().unwrap() {
        let Tally {
            programs,
            refused,
            open,
            runs,
            returning,
            ..
        } = tally;
        println!(
            "{kind:?}: {programs} programs, {refused} refused, {open} left open, {} faulty; {runs} runs, of which {returning} return",
            tally.faults.len()
        );
        faults.extend(tally.faults);
        // A panic hides what came after it.
        if programs >= 20 && returning * 2 <= runs {
            faults.push(format!("{kind:?}: too few runs return to test much"));
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

/// The modes alternate from one cycle of the kinds to the next.
fn batches() -> Vec<(Kind, Ints, Vec<u64>)> {
    let mut groups: BTreeMap<(Kind, usize), Vec<u64>> = BTreeMap::new();
    for seed in seeds(0..500) {
        let mode = seed as usize / Kind::CYCLE.len() % crate::MODES.len();
        groups.entry((Kind::of(seed), mode)).or_default().push(seed);
    }
    let mut batches = Vec::new();
    // The slowest kind is the first, and must be popped first.
    for ((kind, mode), seeds) in groups.into_iter().rev() {
        if is_selected(&format!("{kind:?}")) {
            batches.extend(
                seeds
                    .chunks(BATCH)
                    .map(|part| (kind, crate::MODES[mode], part.to_vec())),
            );
        }
    }
    batches
}

fn try_batch(kind: Kind, ints: Ints, seeds: &[u64]) -> Tally {
    let (mut tally, mut trials) = (Tally::default(), Vec::new());
    for &seed in seeds {
        tally.programs += 1;
        let name = format!("{kind:?} seed {seed}");
        let mut trial = match Trial::new(&name, &kind.program(seed), ints) {
            Ok(trial) => trial,
            Err(fault) if kind == Kind::Gaps && fault.contains(": not supported: ") => {
                tally.refused += 1;
                continue;
            }
            Err(fault) => {
                tally.faults.push(fault);
                continue;
            }
        };
        trial.add_samples(seed, INPUTS);
        if trial.unfinished > 0 {
            tally.faults.push(format!("{name}: a run does not end"));
            continue;
        }
        let (returning, runs) = trial.tally();
        tally.returning += returning;
        tally.runs += runs;
        tally.open += usize::from(trial.reaches_unspecified());
        trials.push(trial);
    }
    if std::env::var_os("WITHOUT_RUSTC").is_some() {
        tally
            .faults
            .extend(trials.iter().filter_map(Trial::departure));
    } else {
        tally.faults.extend(disagreements(&trials));
    }
    tally
}

impl Tally {
    fn add(&mut self, other: Tally) {
        self.programs += other.programs;
        self.refused += other.refused;
        self.open += other.open;
        self.runs += other.runs;
        self.returning += other.returning;
        self.faults.extend(other.faults);
    }
}
