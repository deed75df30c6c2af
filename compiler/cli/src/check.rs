//! `check`, and the built-in checker's clock, progress bar and solver.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use api::{Plan, Report, Sources, Verdict};
use indicatif::{ProgressBar, ProgressStyle};
use rust2bils_core::{self as core, Host};

use crate::arguments::{Check, Engine};
use crate::files::Files;
use crate::supervise::{Failure, supervise};
use crate::z3::Z3;
use crate::{exit_code, hobbit, linked, print, whole};

/// The share of the time after which the checker is asked to stop. The rest is for it to do so.
const SEARCH_SHARE: f64 = 0.97;
const TICK: Duration = Duration::from_millis(100);

pub fn check(arguments: &Check) -> Result<ExitCode> {
    let files = Files::read(
        &arguments.left,
        arguments.right.as_deref(),
        &arguments.translation,
    )?;
    ensure!(
        !files.is_one_rust_file(),
        "`check` needs two files, or one .bils file that holds both sides"
    );
    let is_hobbit = arguments.engine == Engine::Hobbit;
    ensure!(
        is_hobbit || arguments.hobbit.is_none(),
        "--hobbit needs --engine hobbit"
    );
    let plan = match whole::plan(&files.sources, core::Purpose::Check)? {
        Ok(plan) => plan,
        Err(rejection) => return Ok(print::rejection(&files, &rejection, arguments.json)),
    };
    let (mut reports, mut traces) = (Vec::new(), Vec::new());
    for part in &plan.parts {
        let mut trace = None;
        reports.push(whole::report(part, &files.sources, |sources| {
            let mut report;
            (report, trace) = if is_hobbit {
                hobbit::check(&sources, arguments.hobbit.clone(), arguments.timeout)?
            } else {
                (compare(sources, arguments.timeout), None)
            };
            if let Some(library) = &arguments.link {
                linked::try_with(library, &mut report)?;
            }
            Ok(report)
        })?);
        traces.push(trace);
    }
    let (report, gravest) = (
        plan.conclude(&reports),
        Plan::gravest(&reports).unwrap_or(0),
    );
    let trace = traces.swap_remove(gravest);
    if arguments.json {
        let mut object = serde_json::json!(report);
        object["functions"] = whole::functions(&plan, &reports);
        if let Some(trace) = trace {
            object["trace"] = trace.into();
        }
        print::line(object);
    } else {
        print::report(&files, &report);
        match &plan.parts[..] {
            [only] if only.name.is_empty() || !report.diagnostics.is_empty() => {}
            [only] => print::line(format_args!("compared: {}", only.name)),
            parts => {
                print::line("");
                for (part, report) in parts.iter().zip(&reports) {
                    whole::print_part(&files, part, report);
                }
            }
        }
        if let Some(trace) = trace {
            print::line(format_args!("\nHobbit's trace:\n{trace}"));
        }
    }
    Ok(exit_code(report.verdict))
}

pub fn compare(sources: Sources, timeout: Duration) -> Report {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")
        .expect("the template is valid");
    let (bar, is_abandoned) = (
        ProgressBar::new_spinner().with_style(style),
        Arc::new(AtomicBool::new(false)),
    );
    bar.enable_steady_tick(TICK);
    let (start, shared) = (Instant::now(), (bar.clone(), is_abandoned.clone()));
    let result = supervise(timeout, move || {
        let (bar, is_abandoned) = shared;
        let (timeout, z3) = (timeout.mul_f64(SEARCH_SHARE), Z3::new(timeout));
        core::compare(
            &sources,
            &mut Terminal {
                start,
                timeout,
                is_abandoned,
                bar,
                z3,
            },
        )
    });
    is_abandoned.store(true, Ordering::Relaxed);
    let covered = bar.message();
    bar.finish_and_clear();
    result.unwrap_or_else(|failure| match failure {
        Failure::Crash => Report::new(Verdict::Error, failure.cause()),
        Failure::Time | Failure::Memory => Report {
            notes: Vec::from_iter(
                (!covered.is_empty()).then(|| format!("Last progress: {covered}.")),
            ),
            ..Report::new(Verdict::Inconclusive, failure.cause())
        },
    })
}

struct Terminal {
    start: Instant,
    timeout: Duration,
    is_abandoned: Arc<AtomicBool>,
    bar: ProgressBar,
    z3: Z3,
}

impl Host for Terminal {
    fn elapsed(&self) -> Duration {
        if self.is_abandoned.load(Ordering::Relaxed) {
            self.timeout
        } else {
            self.start.elapsed()
        }
    }

    fn timeout(&self) -> Duration {
        self.timeout
    }

    fn progress(&mut self, covered: &str) {
        self.bar.set_message(covered.to_owned());
    }

    fn solver_starts_quickly(&self) -> bool {
        true
    }

    fn solve(&mut self, script: &str, budget: Duration) -> Result<String, String> {
        self.z3.solve(
            script,
            budget.min(self.timeout().saturating_sub(self.elapsed())),
        )
    }
}
