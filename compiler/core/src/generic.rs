//! What a verdict at the samples says of a generic function.

use api::{Report, Verdict};
use bils::Pair;
use front::{Generality, Sample};
use mapping::Translation;

use crate::subject::Subject;

pub(crate) fn qualify(
    subject: &Subject,
    translation: &Translation<Pair>,
    mut report: Report,
) -> Report {
    let samples = &translation.boundary.samples;
    if samples.is_empty() {
        return report;
    }
    let list = |text: fn(&Sample) -> String| Vec::from_iter(samples.iter().map(text)).join(", ");
    let mut chosen = list(|sample| format!("`{} = {}`", sample.parameter, sample.text));
    if samples.iter().any(|sample| sample.is_keyed) {
        chosen += " (a key, and a tag that comparisons do not see)";
    }
    let note = match (report.verdict, translation.generality) {
        (Verdict::Equivalent, _) if subject.is_unchanged() => return report,
        (Verdict::Equivalent, Generality::Universal) => format!(
            "This holds for every {} of nonzero size whose trait methods and destructor are pure and obey std's laws, \
             as long as the memory that is asked for exists.",
            list(|sample| format!("`{}`", sample.parameter))
        ),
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
