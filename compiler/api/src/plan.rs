//! A comparison of two files as a list of parts, each with a verdict of its own.

use serde::{Deserialize, Serialize};

use crate::{Conditions, Report, Sources, Verdict};

/// The whole gets the first of these that any part has.
const GRAVEST_FIRST: [Verdict; 4] = [
    Verdict::Inequivalent,
    Verdict::Error,
    Verdict::Inconclusive,
    Verdict::Equivalent,
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Those that can be checked come first.
    pub parts: Vec<Part>,
    /// What is left out, and why.
    pub notes: Vec<String>,
    /// The private functions that are left out because only the left side has them.
    pub only_left: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// Empty if there is nothing to name, as between two bils sides.
    pub name: String,
    /// The entry on the left and on the right.
    pub entries: [Option<String>; 2],
    /// Why it cannot be checked, if it cannot.
    pub obstacle: Option<String>,
    /// Why a difference that the checker finds may be none to a user of the file.
    pub caveat: Option<String>,
    /// Whether its entry is known to take no input.
    pub is_closed: bool,
    /// Those of the whole that apply to it.
    pub conditions: Conditions,
    /// As [`Sources::examples`].
    pub examples: Vec<Vec<String>>,
}

impl Part {
    /// The pair that asks about this part alone.
    pub fn sources(&self, whole: &Sources) -> Sources {
        let mut sources = whole.clone();
        [sources.left.entry, sources.right.entry] = self.entries.clone();
        sources.conditions = self.conditions.clone();
        sources.examples = self.examples.clone();
        sources
    }

    /// Its report, if that takes no check.
    pub fn settled(&self) -> Option<Report> {
        let reason = self.obstacle.as_ref()?;
        Some(Report::new(Verdict::Inconclusive, reason))
    }

    /// Its report, from the checker's on its entries.
    pub fn qualify(&self, mut report: Report) -> Report {
        if let Some(caveat) = &self.caveat
            && let Some(witness) = report
                .witness
                .take_if(|_| report.verdict == Verdict::Inequivalent)
        {
            report.verdict = Verdict::Inconclusive;
            report.next = None;
            report.reason = Some(format!("{caveat} The difference found is this: {witness}."));
        }
        if report.diagnostics.is_empty() {
            report.notes.splice(0..0, self.conditions.notes());
        }
        report
    }
}

impl Plan {
    /// The position of the report that decides the whole.
    pub fn gravest<'a>(reports: impl IntoIterator<Item = &'a Report>) -> Option<usize> {
        let rank = |report: &Report| GRAVEST_FIRST.iter().position(|it| *it == report.verdict);
        let found = reports
            .into_iter()
            .enumerate()
            .min_by_key(|(_, report)| rank(report));
        found.map(|(index, _)| index)
    }

    /// The report on the whole, from one for each part.
    pub fn conclude(&self, reports: &[Report]) -> Report {
        let mut whole = match Plan::gravest(reports) {
            None => Report::new(
                Verdict::Equivalent,
                "Nothing that both versions offer has changed.",
            ),
            Some(index) if reports.len() > 1 && reports[index].verdict == Verdict::Equivalent => {
                let mut notes: Vec<String> = Vec::new();
                for note in &reports[0].notes {
                    if reports.iter().all(|report| report.notes.contains(note))
                        && !notes.contains(note)
                    {
                        notes.push(note.clone());
                    }
                }
                let reason = format!(
                    "Each of the {} parts compared is equivalent.",
                    reports.len()
                );
                Report {
                    notes,
                    ..Report::new(Verdict::Equivalent, reason)
                }
            }
            Some(index) => reports[index].clone(),
        };
        whole.notes.extend(self.notes.iter().cloned());
        whole
    }
}
