//! `diff`: checks each function that changed between two versions of a file.

use std::process::ExitCode;

use anyhow::{Result, bail};
use api::{Source, Sources};
use rust2bils_core::Purpose;
use serde_json::json;

use crate::arguments::Diff;
use crate::edition::{self, Version};
use crate::files::{self, Files};
use crate::git::Revision;

use crate::{check, exit_code, print, whole};

pub fn diff(arguments: &Diff) -> Result<ExitCode> {
    let files = read(arguments)?;
    let plan = match whole::plan(&files.sources, Purpose::Diff)? {
        Ok(plan) => plan,
        Err(rejection) => return Ok(print::rejection(&files, &rejection, arguments.json)),
    };
    let mut reports = Vec::new();
    for part in &plan.parts {
        let compare = |sources| Ok(check::compare(sources, arguments.timeout));
        let report = whole::report(part, &files.sources, compare)?;
        if !arguments.json {
            whole::print_part(&files, part, &report);
            if let Some(step) = &report.next {
                print::line(format_args!("  {}", print::next_step(step)));
            }
        }
        reports.push(report);
    }
    let verdict = plan.conclude(&reports).verdict;
    if arguments.json {
        let functions = whole::functions(&plan, &reports);
        let mut object = json!({ "verdict": verdict, "functions": functions });
        if !plan.notes.is_empty() {
            object["notes"] = json!(plan.notes);
        }
        print::line(object);
    } else {
        if reports.is_empty() {
            print::line("No function that both versions define has changed.");
        }
        print::notes(&plan.notes);
    }
    Ok(exit_code(verdict))
}

fn read(arguments: &Diff) -> Result<Files> {
    let (old, mode) = (&arguments.old, &arguments.mode);
    let new = arguments.new.as_ref().unwrap_or(old);
    let new_text = files::read_text(new)?;
    let on_disk = |file| Version {
        file,
        revision: None,
    };
    let (old_name, old_text, edition) = match &arguments.git {
        Some(name) => {
            let file = &old.canonicalize()?;
            let revision = Revision::find(name, file)?;
            let Some(text) = revision.read(file)? else {
                bail!("{name} has no {}", old.display());
            };
            let in_revision = Version {
                file,
                revision: Some(&revision),
            };
            let edition = edition::choose(mode.edition, &[in_revision, on_disk(file)])?;
            (format!("{name}:{}", old.display()), text, edition)
        }
        None => (
            old.display().to_string(),
            files::read_text(old)?,
            edition::choose(mode.edition, &[on_disk(old), on_disk(new)])?,
        ),
    };
    let sources = Sources {
        left: Source::rust(old_text),
        right: Source::rust(new_text),
        ints: mode.ints,
        edition,
        conditions: mode.conditions(),
    };
    Ok(Files {
        sources,
        names: vec![old_name, new.display().to_string()],
    })
}
