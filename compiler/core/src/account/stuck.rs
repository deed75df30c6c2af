//! Says by the user's lines how far a proof came.

use api::{Remark, RemarkKind, Report, Side};
use bils::Origin;
use checker::{Cause, Stuck};

use super::changes;
use super::names::Names;
use super::places::{self, LoopSite};
use crate::subject::Subject;

/// With a note on how far the proof came, and an account that marks the place.
pub(crate) fn with_obstacle(subject: &Subject, stuck: &Stuck, mut report: Report) -> Report {
    report.notes.extend(note(subject, stuck));
    let mut remarks = changes::between_sides(subject);
    if let Some(site) = LoopSite::new(subject, places::up_to_the_user(subject, &stuck.at)) {
        remarks.push(Remark {
            kind: RemarkKind::Stuck,
            text: "The proof came no further than this.".into(),
            excerpts: vec![site.excerpt],
            invariants: Vec::new(),
        });
    }
    report.explained(remarks)
}

fn note(subject: &Subject, stuck: &Stuck) -> Option<String> {
    let mut lines = Vec::from_iter(
        stuck
            .matched
            .iter()
            .filter_map(|it| Some(line(subject, it)?.1)),
    );
    lines.sort_unstable();
    lines.dedup();
    let lines = Vec::from_iter(lines.iter().map(u32::to_string));
    let progress = match &lines[..] {
        [] => String::new(),
        [only] => {
            format!("The loop at line {only} of the left side keeps in step with the right. ")
        }
        _ => format!(
            "The loops at lines {} of the left side keep in step with the right. ",
            lines.join(", ")
        ),
    };
    if stuck.cause == Cause::Result {
        return Some(format!(
            "{progress}The proof stuck at the end: the sides are not shown to return the same, or to panic alike."
        ));
    }
    let (side, number) = line(subject, &stuck.at)?;
    let cause = match &stuck.cause {
        Cause::Loop => "no loop of the other side is shown to go round with this one".to_owned(),
        Cause::Variables(variables) => {
            let sites = [None, None];
            let all = Names::new(subject, &sites);
            let mut names = Vec::from_iter(
                variables
                    .iter()
                    .filter_map(|it| Some(all.of(it)?.phrase(false))),
            );
            names.dedup();
            let what = if names.is_empty() {
                "what it builds".to_owned()
            } else {
                names.join(", ")
            };
            format!(
                "this loop goes round with one of the other side, but nothing there is shown to equal {what}"
            )
        }
        Cause::Choice => {
            "std leaves something open here, which the other side is not shown to meet alike"
                .to_owned()
        }
        Cause::Effect | Cause::Result => {
            "the other side is not shown to do the same at this point".to_owned()
        }
    };
    Some(format!(
        "{progress}The proof stuck at line {number} of the {} side: {cause}.",
        side.name()
    ))
}

/// Of the innermost origin that is in the user's text.
fn line(subject: &Subject, origins: &[Origin]) -> Option<(Side, u32)> {
    let (side, span) = origins.iter().find_map(|origin| subject.locate(*origin))?;
    Some((side, subject.place(side, span).line))
}
