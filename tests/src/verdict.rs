//! Asks the checker, and holds a witness to what rustc's build of its program prints.

use std::process::Command;
use std::time::{Duration, Instant};

use api::{OutcomeKind, Part, Report, Side, Sources, Witness};
use rust2bils_core::{Engines, Purpose};

use crate::native::run_rust;

/// It stands for a part of a long outcome that is left out.
const GAP: &str = " … ";

struct Clock {
    start: Instant,
    timeout: Duration,
    audits: bool,
}

impl rust2bils_core::Host for Clock {
    fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    fn timeout(&self) -> Duration {
        self.timeout
    }

    fn audits(&self) -> bool {
        self.audits
    }

    fn solve(&self, script: &str, patience: Duration) -> Result<String, String> {
        let budget = patience.min(self.timeout.saturating_sub(self.elapsed()));
        let file = tempfile::NamedTempFile::new().map_err(|error| error.to_string())?;
        std::fs::write(&file, script).map_err(|error| error.to_string())?;
        let output = Command::new("z3")
            .arg(format!("-T:{}", budget.as_secs() + 1))
            .arg(file.path())
            .output();
        Ok(
            String::from_utf8_lossy(&output.map_err(|error| error.to_string())?.stdout)
                .into_owned(),
        )
    }
}

/// The report on one part.
pub fn compare(sources: &Sources, timeout: Duration) -> Report {
    compare_with(sources, Engines::All, timeout, false)
}

fn compare_with(sources: &Sources, engines: Engines, timeout: Duration, audits: bool) -> Report {
    let start = Instant::now();

    rust2bils_core::compare_with(
        sources,
        engines,
        &Clock {
            start,
            timeout,
            audits,
        },
    )
}

/// The report on two whole files, or on their entries if they have any.
pub fn check(sources: &Sources, timeout: Duration) -> Report {
    check_with(sources, Engines::All, timeout)
}

pub fn check_with(sources: &Sources, engines: Engines, timeout: Duration) -> Report {
    check_parts(sources, |part| compare_with(part, engines, timeout, false))
}

/// By lockstep alone. Z3 checks each obligation of a proof again, and it panics if one does not hold.
pub fn check_audited(sources: &Sources, timeout: Duration) -> Report {
    check_parts(sources, |part| {
        compare_with(part, Engines::Lockstep, timeout, true)
    })
}

fn check_parts(sources: &Sources, compare: impl Fn(&Sources) -> Report) -> Report {
    let plan = match rust2bils_core::plan(sources, Purpose::Check) {
        Ok(plan) => plan,
        Err(diagnostics) => return Report::rejected(diagnostics),
    };
    let check_part = |part: &Part| {
        part.settled()
            .unwrap_or_else(|| part.qualify(compare(&part.sources(sources))))
    };
    plan.conclude(&plan.parts.iter().map(check_part).collect::<Vec<_>>())
}

/// The line with the gaps that the telling has, if it holds what stands before each.
fn abridged_as(told: &str, line: &str) -> String {
    let Some((start, _)) = told.rsplit_once(GAP) else {
        return line.to_owned();
    };
    let mut rest = line;
    for piece in start.split(GAP) {
        match rest.split_once(piece) {
            Some((_, after)) => rest = after,
            None => return line.to_owned(),
        }
    }
    // A panic's message and the words for an endless run are the program's own.
    let end = &told[start.len() + GAP.len()..];
    let ending = ["panics", "runs forever", "never returns"]
        .iter()
        .find_map(|it| end.find(it));
    match rest.rfind(&end[..ending.unwrap_or(end.len())]) {
        Some(place) if ending != Some(0) => format!("{start}{GAP}{}", &rest[place..]),
        _ => line.to_owned(),
    }
}

/// Builds the witness' program as its second line says, and compares what it prints with the telling.
pub fn reproduce(witness: &Witness) -> Result<(), String> {
    let program = witness
        .program
        .as_deref()
        .ok_or("the witness has no program")?;
    let command = program.lines().nth(1).unwrap_or_default().split(' ');
    let flags: Vec<_> = command
        .skip(2)
        .take_while(|word| *word != "witness.rs")
        .collect();
    let (printed, _) = run_rust(program, &flags)?;
    let lines: Vec<_> = printed
        .lines()
        .filter_map(|line| Some(line.split_once(' ')?.1))
        .collect();
    let is_as_told = |side: Side| {
        let (told, line) = (witness.outcome(side), lines[side as usize]);
        let line = &abridged_as(&told.text, line);
        match told.kind {
            OutcomeKind::Panics => {
                line.contains("panics")
                    && line.split("panics").next() == told.text.split("panics").next()
            }
            OutcomeKind::Diverges => {
                let before = told.text.split("runs forever").next().unwrap_or_default();
                let before = before.split("never returns").next().unwrap_or_default();
                let ending = line.strip_prefix(before).unwrap_or_default();
                ending.starts_with("is still running")
                    || ending.starts_with("crashes")
                    || (told.text.contains("never returns") && ending.starts_with("panics"))
            }
            // The run goes on past the text that is told.
            OutcomeKind::Unfinished => {
                let start = told.text.rsplit_once('"').map_or("", |(start, _)| start);
                line.starts_with(start)
            }
            // A difference in C's memory shows before the result is known.
            OutcomeKind::Returns if told.text.ends_with("returns") => line.starts_with(&told.text),
            _ => *line == told.text,
        }
    };
    if lines.len() == 2 && lines[0] != lines[1] && Side::BOTH.into_iter().all(is_as_told) {
        return Ok(());
    }
    Err(format!(
        "the witness is \"{witness}\", but its program prints:\n{printed}"
    ))
}
