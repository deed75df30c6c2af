//! `diff`: checks each function that changed between two versions of a file.

use std::process::ExitCode;

use anyhow::{Result, bail};
use api::{Report, Source, Sources, Verdict};
use rust2bils_core as core;
use serde_json::json;

use crate::arguments::Diff;
use crate::edition::{self, Version};
use crate::files::{self, Files};
use crate::git::Revision;
use crate::supervise::supervise_compiler;
use crate::{check, exit_code, print};

/// The whole file's verdict is the first of these that any function has.
const GRAVEST_FIRST: [Verdict; 3] = [Verdict::Inequivalent, Verdict::Error, Verdict::Inconclusive];

pub fn diff(arguments: &Diff) -> Result<ExitCode> {
    let files = read(arguments)?;
    let sources = files.sources.clone();
    let changes = match supervise_compiler(move || core::changed_functions(&sources))? {
        Ok(changes) => changes,
        Err(diagnostics) if arguments.json => {
            print::line(json!(Report::rejected(diagnostics)));
            return Ok(exit_code(Verdict::Error));
        }
        Err(diagnostics) => {
            print::diagnostics(&files, &diagnostics);
            return Ok(exit_code(Verdict::Error));
        }
    };
    let (mut verdicts, mut functions) = (Vec::new(), Vec::new());
    for core::Change { name, obstacle } in changes {
        let mut sources = files.sources.clone();
        (sources.left.entry, sources.right.entry) = (Some(name.clone()), Some(name.clone()));
        let report = match obstacle {
            Some(reason) => Report::new(Verdict::Inconclusive, reason),
            None => check::compare(sources, arguments.timeout),
        };
        if !arguments.json {
            print::line(format_args!("{name}: {}", print::summary(&files, &report)));
        }
        verdicts.push(report.verdict);
        let mut object = json!(report);
        object["name"] = name.into();
        functions.push(object);
    }
    let verdict = GRAVEST_FIRST
        .into_iter()
        .find(|it| verdicts.contains(it))
        .unwrap_or(Verdict::Equivalent);
    if arguments.json {
        print::line(json!({ "verdict": verdict, "functions": functions }));
    } else if functions.is_empty() {
        print::line("No function that both versions define has changed.");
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
    };
    Ok(Files {
        sources,
        names: vec![old_name, new.display().to_string()],
    })
}
