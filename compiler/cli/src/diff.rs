//! `diff`: checks each function that changed between two versions of a file or a crate.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use api::{Part, Plan, Report, Side, Source, Sources, Verdict};
use rust2bils_core::{self as core, Purpose};
use serde_json::json;

use crate::arguments::{Diff, Mode};
use crate::batch::Batch;
use crate::files::Files;
use crate::git::Revision;
use crate::package::{self, Unread};
use crate::supervise::supervise_compiler;
use crate::version::{Version, resolved};
use crate::{disk, edition, exit_code, print, whole};

/// The old version and the new one: of a file, or of a folder.
type Pair = [(Version, PathBuf); 2];

/// The parts of all the crates compared so far, and a report on each.
#[derive(Default)]
struct Outcome {
    plan: Plan,
    reports: Vec<Report>,
}

pub fn diff(arguments: &Diff) -> Result<ExitCode> {
    let pair = versions(arguments)?;
    let is_folder = is_folder(&pair[1].1);
    let mut outcome = Outcome::default();
    let roots = if is_folder {
        common_roots(&mut outcome, &pair, arguments)?
    } else {
        vec![PathBuf::new()]
    };
    for (index, root) in roots.iter().enumerate() {
        let in_folder = |(version, path): (Version, PathBuf)| (version, path.join(root));
        let pair = if is_folder {
            pair.clone().map(in_folder)
        } else {
            pair.clone()
        };
        let (files, unread) = read(&pair, &arguments.mode)?;
        let mut plan = match plan(&files.sources, is_folder)? {
            Ok(plan) => plan,
            Err(rejection) => return Ok(print::rejection(&files, &rejection, arguments.json)),
        };
        add_unread_changes(&mut plan, &unread);
        // In a crate, what cannot be translated is to be expected, and is nobody's mistake.
        let is_crate = is_folder || files.sources.right.is_in_crate();
        let mut batch = Batch::start(&plan.parts, &files.sources, arguments.timeout);
        for mut part in plan.parts {
            let mut report = whole::report(&part, || Ok(batch.next_report()))?;
            if is_crate && report.is_refusal() {
                let cause = print::diagnostic_line(&files, &report.diagnostics[0]);
                report = Report::new(Verdict::Inconclusive, format!("Not compared: {cause}."));
            }
            if index > 0 {
                part.name = format!("{} in {}", part.name, root.display());
            }
            outcome.add(&files, part, report, arguments);
        }
        plan.notes.retain(|note| !outcome.plan.notes.contains(note));
        outcome.plan.notes.extend(plan.notes);
    }
    Ok(outcome.finish(arguments.json))
}

impl Outcome {
    fn add(&mut self, files: &Files, part: Part, report: Report, arguments: &Diff) {
        if !arguments.json {
            whole::print_part(files, &part, &report);
            if let Some(step) = &report.next {
                print::line(format_args!("  {}", print::next_step(step)));
            }
        }
        self.plan.parts.push(part);
        self.reports.push(report);
    }

    fn finish(self, as_json: bool) -> ExitCode {
        let Outcome { plan, reports } = self;
        let verdict = plan.conclude(&reports).verdict;
        if as_json {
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
        exit_code(verdict)
    }
}

/// The empty path is the current folder.
fn is_folder(path: &Path) -> bool {
    resolved(path).is_dir()
}

fn versions(arguments: &Diff) -> Result<Pair> {
    let folder_or_file = |path: &PathBuf| match path.parent() {
        Some(folder) if path.ends_with("Cargo.toml") => folder.to_owned(),
        _ => path.clone(),
    };
    let old = match &arguments.old {
        Some(path) => folder_or_file(path),
        None => package::current_folder()?,
    };
    let new = arguments.new.as_ref().map_or(old.clone(), folder_or_file);
    for path in [&new, &old] {
        if !is_folder(path) && !path.exists() {
            disk::read_text(path)?;
        }
    }
    ensure!(
        is_folder(&old) == is_folder(&new),
        "of {} and {}, one is a folder and the other is not",
        old.display(),
        new.display()
    );
    let version = match &arguments.git {
        Some(name) => Version::Git(Revision::find(name, &resolved(&old))?),
        None => Version::Disk,
    };
    Ok([(version, old), (Version::Disk, new)])
}

/// The crates that both folders have. It accounts for the others.
fn common_roots(outcome: &mut Outcome, pair: &Pair, arguments: &Diff) -> Result<Vec<PathBuf>> {
    let [old, new] = pair.each_ref().map(|(version, folder)| {
        let roots = package::roots(version, folder)?;
        if roots.is_empty() {
            let folder = Path::new(".").join(folder);
            bail!(
                "{}{} holds no crate: it has neither a Cargo.toml with a target, nor a lib.rs or a main.rs",
                version.prefix(),
                folder.display()
            );
        }
        Ok(roots)
    });
    let (old, new) = (old?, new?);
    for root in new.iter().filter(|root| !old.contains(root)) {
        let note = format!("Only on the right: the crate of {}.", root.display());
        outcome.plan.notes.push(note);
    }
    let (common, removed): (Vec<_>, Vec<_>) = old.into_iter().partition(|root| new.contains(root));
    for root in removed {
        let part = blocked(
            &root.display().to_string(),
            "Only the left side has this crate.",
        );
        let report = part.settled().expect("it has an obstacle");
        outcome.add(&Files::default(), part, report, arguments);
    }
    Ok(common)
}

fn blocked(name: &str, obstacle: &str) -> Part {
    Part {
        name: name.into(),
        obstacle: Some(obstacle.into()),
        ..Part::default()
    }
}

fn read(pair: &Pair, mode: &Mode) -> Result<(Files, [Unread; 2])> {
    let mut files = Files::default();
    for (side, (version, path)) in Side::BOTH.into_iter().zip(pair) {
        let text = match version {
            Version::Disk => Some(disk::read_text(path)?),
            Version::Git(_) => version.text(path)?,
        };
        let Some(text) = text else {
            bail!(
                "{} has no {}",
                version.prefix().trim_end_matches(':'),
                path.display()
            );
        };
        files.sources[side] = Source::rust(text);
        files.names.push(path.display().to_string());
        files.prefixes[side] = version.prefix();
    }
    let [old, new] = pair.each_ref().map(|(version, path)| (version, &**path));
    let sources = &mut files.sources;
    (sources.ints, sources.conditions) = (mode.ints, mode.conditions());
    sources.edition = edition::choose(mode.edition, &[old, new])?;
    let unread = [
        package::attach(sources, Side::Left, old.0, old.1)?,
        package::attach(sources, Side::Right, new.0, new.1)?,
    ];
    Ok((files, unread))
}

/// A whole crate must have the files of all its modules.
fn plan(sources: &Sources, is_whole: bool) -> Result<Result<Plan, Report>> {
    if is_whole {
        let sources = sources.clone();
        let missing = supervise_compiler(move || core::missing_modules(&sources))?;
        if !missing.is_empty() {
            return Ok(Err(Report::rejected(missing)));
        }
    }
    whole::plan(sources, Purpose::Diff)
}

fn add_unread_changes(plan: &mut Plan, [old, new]: &[Unread; 2]) {
    if old.data != new.data {
        let obstacle = "A file that it names has changed, and only text can be included.";
        plan.parts.push(blocked("include_bytes!", obstacle));
    }
    if old.build_script != new.build_script {
        plan.notes
            .push("The build script differs, and is not compared.".into());
    }
    if old.dependencies != new.dependencies {
        let note = "The dependencies differ. Code that is as it was is taken to do as it did.";
        plan.notes.push(note.into());
    }
}
