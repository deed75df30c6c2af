//! What a verdict at the samples says of a generic function.

use api::{Report, Verdict};
use bils::Pair;
use checker::{Clock, Plays};
use front::Generality;
use mapping::Translation;

use crate::shortcut;
use crate::subject::Subject;

/// The share of the remaining budget that a proof for all lengths may take.
const SHARE: f64 = 0.3;

/// For sides that agree at the samples of their const parameters: the pair in which those are inputs, and its proof.
pub(crate) fn prove_for_all_lengths<'a>(
    subject: &Subject<'a>,
    plays: Plays,
    clock: &mut Clock,
) -> Option<(Subject<'a>, checker::Verdict)> {
    let translation = subject.translation()?;
    if !translation.boundary.samples.iter().any(|it| it.is_length) || subject.is_unchanged() {
        return None;
    }
    let open = Subject::with_open_lengths(subject.sources).ok()?;
    if open.translation()?.generality != Generality::Universal {
        return None;
    }
    let verdict = clock.within_share(SHARE, |clock| {
        shortcut::prove(&open, open.pair(), plays, clock)
    });
    matches!(verdict, checker::Verdict::Equivalent(_)).then_some((open, verdict))
}

pub(crate) fn qualify(
    subject: &Subject,
    translation: &Translation<Pair>,
    mut report: Report,
) -> Report {
    let samples = &translation.boundary.samples;
    if samples.is_empty() {
        return report;
    }
    let chosen = samples
        .iter()
        .map(|sample| format!("`{} = {}`", sample.parameter, sample.text));
    let mut chosen = Vec::from_iter(chosen).join(", ");
    if samples.iter().any(|sample| sample.is_keyed) {
        chosen += " (a key, and a tag that comparisons do not see)";
    }
    let note = match (report.verdict, translation.generality) {
        (Verdict::Equivalent, _) if subject.is_unchanged() => return report,
        (Verdict::Equivalent, Generality::Universal) => universal_note(translation),
        (Verdict::Equivalent, Generality::Forced) => {
            format!("This is with {chosen}, as the other side's signature requires.")
        }
        (Verdict::Equivalent, Generality::Sample) => {
            let reason =
                format!("No difference with {chosen}, which proves nothing about other choices.");
            return Report {
                notes: report.notes,
                ..Report::new(Verdict::Inconclusive, reason)
            };
        }
        _ => format!("This is with {chosen}."),
    };
    report.notes.push(note);
    report
}

fn universal_note(translation: &Translation<Pair>) -> String {
    let samples = &translation.boundary.samples;
    let [lengths, types] = [true, false].map(|is_length| {
        let own = samples.iter().filter(|it| it.is_length == is_length);
        Vec::from_iter(own.map(|it| format!("`{}`", it.parameter))).join(", ")
    });
    let mut parts = Vec::new();
    if translation.lists_open_arrays {
        parts.push(format!(
            "{lengths} at which the items of each list have a nonzero size"
        ));
    } else if !lengths.is_empty() {
        parts.push(lengths);
    }
    if !types.is_empty() {
        parts.push(format!("{types} of nonzero size whose trait methods and destructor are pure and obey std's laws"));
    }
    format!(
        "This holds for every {}, as long as the memory that is asked for exists.",
        parts.join(" and every ")
    )
}
