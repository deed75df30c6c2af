//! Checks each part of a plan, and prints the outcome. `check` and `diff` differ only in the plan and the layout.

use anyhow::Result;
use api::{Part, Plan, Report, Sources};
use rust2bils_core::{self as core, Purpose};
use serde_json::{Value, json};

use crate::files::Files;
use crate::print;
use crate::supervise::supervise_compiler;

/// The error is the report on files that cannot be read as Rust.
pub fn plan(sources: &Sources, purpose: Purpose) -> Result<Result<Plan, Report>> {
    let sources = sources.clone();
    let plan = supervise_compiler(move || core::plan(&sources, purpose))?;
    Ok(plan.map_err(Report::rejected))
}

/// `check` gives the report on one pair of entries.
pub fn report(part: &Part, check: impl FnOnce() -> Result<Report>) -> Result<Report> {
    match part.settled() {
        Some(report) => Ok(report),
        None => Ok(part.qualify(check()?)),
    }
}

pub fn print_part(files: &Files, part: &Part, report: &Report) {
    print::line(format_args!(
        "{}: {}",
        part.name,
        print::summary(files, report)
    ));
}

/// The `functions` of the JSON.
pub fn functions(plan: &Plan, reports: &[Report]) -> Value {
    let named = plan
        .parts
        .iter()
        .zip(reports)
        .filter(|(part, _)| !part.name.is_empty());
    let objects = named.map(|(part, report)| {
        let mut object = json!(report);
        object["name"] = part.name.clone().into();
        object
    });
    objects.collect()
}
