//! Sets the bils of the user's functions apart from the helpers, the library and the entry wrapper around them.

use std::ops::Range;

use api::{Language, Side};
use bils::Printed;
use mapping::Role;

use crate::subject::Subject;

/// Where the definitions of a side's own functions are in a printed text, in order and from the start of their lines.
fn definitions(subject: &Subject, printed: &Printed, side: Side) -> Vec<Range<usize>> {
    let origins = subject.translation().map_or(&[][..], |it| &it.origins);
    let mut ranges = Vec::new();
    for (origin, range) in &printed.map {
        if let Some(info) = origins.get(origin.0 as usize)
            && matches!(info.role, Role::Function)
            && info.span.is_some()
            && info.side == side
        {
            ranges.push(printed.text[..range.start].trim_end_matches(' ').len()..range.end);
        }
    }
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|inner, outer| inner.start < outer.end);
    ranges
}

/// A side's own functions, without their indentation. All of a hand-written side is its own.
pub fn functions(subject: &Subject, printed: &Printed, side: Side) -> String {
    if subject.sources[side].language == Language::Bils {
        return format!("{}\n", subject.sources[side].text.trim_end());
    }
    let mut texts = Vec::new();
    for range in definitions(subject, printed, side) {
        let text = &printed.text[range];
        let indent = &text[..text.len() - text.trim_start_matches(' ').len()];
        let lines = text
            .lines()
            .map(|line| line.strip_prefix(indent).unwrap_or(line));
        texts.push(lines.collect::<Vec<_>>().join("\n") + "\n");
    }
    texts.join("\n")
}

/// The lines that [`functions`] leaves out, but for the blank ones.
pub fn rest(subject: &Subject, printed: &Printed, side: Side) -> String {
    if subject.sources[side].language == Language::Bils {
        return String::new();
    }
    let mut text = printed.text.clone();
    for range in definitions(subject, printed, side).into_iter().rev() {
        text.replace_range(range, "");
    }
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.flat_map(|line| [line, "\n"]).collect()
}
