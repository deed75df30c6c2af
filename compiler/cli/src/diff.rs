//! `diff`: checks each function that changed between two versions of a file.

use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use api::{Report, Source, Sources, Verdict};
use rust2bils_core as core;
use serde_json::json;

use crate::arguments::Diff;
use crate::files::{self, Files};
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

fn read(
    Diff {
        old,
        new,
        git,
        mode,
        ..
    }: &Diff,
) -> Result<Files> {
    let new = new.as_ref().unwrap_or(old);
    let right = Source::rust(files::read_text(new)?);
    let (old_name, old_text) = match git {
        Some(revision) => (
            format!("{revision}:{}", old.display()),
            read_from_git(revision, old)?,
        ),
        None => (old.display().to_string(), files::read_text(old)?),
    };
    let sources = Sources {
        left: Source::rust(old_text),
        right,
        ints: mode.ints,
        edition: None,
    };
    Ok(Files {
        sources,
        names: vec![old_name, new.display().to_string()],
    })
}

fn read_from_git(revision: &str, file: &Path) -> Result<String> {
    let file = file.canonicalize()?;
    let (folder, name) = file
        .parent()
        .zip(file.file_name())
        .context("that is not a file")?;
    let object = format!("{revision}:./{}", name.display());
    let mut git = Command::new("git");
    let output = git
        .current_dir(folder)
        .args(["cat-file", "blob", "--", &object])
        .output()
        .context("cannot run git")?;
    ensure!(
        output.status.success(),
        "git: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    files::decode(&output.stdout[..]).with_context(|| format!("cannot read {object}"))
}
