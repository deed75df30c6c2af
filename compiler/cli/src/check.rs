//! `check`: one verdict on two files.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use api::Plan;
use rust2bils_core as core;

use crate::arguments::{Check, Engine};
use crate::batch::Batch;
use crate::files::Files;
use crate::{exit_code, hobbit, linked, print, whole};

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
    let mut batch =
        (!is_hobbit).then(|| Batch::start(&plan.parts, &files.sources, arguments.timeout));
    for part in &plan.parts {
        let mut trace = None;
        reports.push(whole::report(part, || {
            let mut report;
            (report, trace) = match &mut batch {
                Some(batch) => (batch.next_report(), None),
                None => hobbit::check(
                    &part.sources(&files.sources),
                    arguments.hobbit.clone(),
                    arguments.timeout,
                )?,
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
                    print::account(report, "  ");
                }
            }
        }
        if let Some(trace) = trace {
            print::line(format_args!("\nHobbit's trace:\n{trace}"));
        }
    }
    Ok(exit_code(report.verdict))
}
