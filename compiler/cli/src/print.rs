//! What the commands write. Results go to standard output, and diagnostics to standard error.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use annotate_snippets::{Annotation, AnnotationKind, Level, Renderer, Snippet};
use api::{Change, Diagnostic, NextStep, Place, Report};

use crate::files::Files;

/// A reader that has closed the pipe is no reason to change the exit code.
pub fn line(text: impl Display) {
    let _ = writeln!(std::io::stdout(), "{text}");
}

pub fn report(files: &Files, report: &Report) {
    if !report.diagnostics.is_empty() {
        return diagnostics(files, &report.diagnostics);
    }
    line(report.verdict.name());
    report.witness.iter().for_each(line);
    report.reason.iter().for_each(line);
    account(report, "");
    notes(&report.notes);
    if let Some(step) = &report.next {
        line(next_step(step));
    }
}

pub fn account(report: &Report, indent: &str) {
    for remark in &report.account {
        let places = Vec::from_iter(remark.excerpts.iter().map(ToString::to_string));
        let (kind, text) = (remark.kind.name(), &remark.text);
        if places.is_empty() {
            line(format_args!("{indent}{kind}: {text}"));
        } else {
            line(format_args!(
                "{indent}{kind}: {}: {text}",
                places.join(", ")
            ));
        }
        for invariant in &remark.invariants {
            line(format_args!("{indent}  invariant: {invariant}"));
        }
    }
}

pub fn next_step(step: &NextStep) -> String {
    let flags = match &step.change {
        Change::Assume(assumption) => {
            format!("add --assume '{}'", assumption.replace('\'', r"'\''"))
        }
        Change::WhereLeftReturns => "add --where-left-returns".into(),
        Change::WhereRightReturns => "swap the files, and add --where-left-returns".into(),
        Change::Wrap => "add --ints wrapping".into(),
    };
    format!("next: {}: {flags}", step.label)
}

pub fn notes(notes: &[String]) {
    notes
        .iter()
        .for_each(|note| line(format_args!("note: {note}")));
}

/// Prints the errors of files that cannot be compared at all.
pub fn rejection(files: &Files, rejection: &Report, as_json: bool) -> ExitCode {
    if as_json {
        line(serde_json::json!(rejection));
    } else {
        report(files, rejection);
    }
    crate::exit_code(rejection.verdict)
}

/// The report on one line.
pub fn summary(files: &Files, report: &Report) -> String {
    let diagnostic = report
        .diagnostics
        .first()
        .map(|it| diagnostic_line(files, it));
    let detail = diagnostic
        .or(report.witness.as_ref().map(ToString::to_string))
        .or(report.reason.clone());
    let parts: Vec<_> = detail
        .into_iter()
        .chain(report.notes.iter().cloned())
        .collect();
    format!(
        "{}: {}",
        report.verdict.name(),
        parts.join(" ").replace('\n', " ")
    )
}

pub fn diagnostic_line(files: &Files, diagnostic: &Diagnostic) -> String {
    if diagnostic.assumption.is_some() {
        return diagnostic.to_string();
    }
    let (name, _) = files.find(diagnostic.side, diagnostic.file.as_deref());
    let Place { line, column, .. } = diagnostic.place;
    format!("{name}:{line}:{column}: {}", diagnostic.message)
}

pub fn diagnostics(files: &Files, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let mut title = Level::ERROR.primary_title(&diagnostic.message);
        if let Some(code) = &diagnostic.code {
            title = title.id(code);
        }
        let mut marked = vec![&diagnostic.file];
        for label in &diagnostic.labels {
            if !marked.contains(&&label.file) {
                marked.push(&label.file);
            }
        }
        let group = title.elements(
            marked
                .into_iter()
                .map(|file| snippet(files, diagnostic, file)),
        );
        let group = group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)));
        anstream::eprintln!("{}\n", Renderer::styled().render(&[group]));
    }
}

/// One file, with the places that the diagnostic has in it.
fn snippet<'a>(
    files: &'a Files,
    diagnostic: &'a Diagnostic,
    file: &Option<String>,
) -> Snippet<'a, Annotation<'a>> {
    let (name, whole) = match &diagnostic.assumption {
        Some(text) => ("--assume".into(), &**text),
        None => files.find(diagnostic.side, file.as_deref()),
    };
    // A byte-order mark takes no column.
    let text = whole.trim_start_matches('\u{feff}');
    let offset = |offset: u32| (offset as usize).saturating_sub(whole.len() - text.len());
    let range = |place: Place| offset(place.start)..offset(place.end);
    let own =
        (diagnostic.file == *file).then(|| AnnotationKind::Primary.span(range(diagnostic.place)));
    let labels = diagnostic.labels.iter().filter(|it| it.file == *file);
    let labels = labels.map(|it| {
        AnnotationKind::Context
            .span(range(it.place))
            .label(&it.message)
    });
    Snippet::source(text)
        .path(name)
        .annotations(own)
        .annotations(labels)
}
