//! Where the two sides' texts differ, within the functions and the type that were compared. Layout and comments do not count.

use std::ops::Range;

use api::{Language, Remark, RemarkKind, Side, Span};
use bils::Origin;
use mapping::Role;
use similar::{Algorithm, DiffTag};

use super::places::{LONGEST_QUOTE, excerpt};
use crate::subject::{Subject, span_of};

const MOST_CHANGES: usize = 6;
/// The diff's time may be the square of this. Longer texts are one change, from their first difference to their last.
const MOST_LINES: usize = 1000;

struct Line {
    /// Without white space.
    code: String,
    range: Range<usize>,
    /// The position of its function.
    function: usize,
}

pub(super) fn between_sides(subject: &Subject) -> Vec<Remark> {
    if Side::BOTH
        .iter()
        .any(|side| subject.sources[*side].language != Language::Rust)
    {
        return Vec::new();
    }
    let lines = Side::BOTH.map(|side| lines(subject, side));
    let [left, right] = lines
        .each_ref()
        .map(|own| Vec::from_iter(own.iter().map(|it| it.code.as_str())));
    let hunks = hunks(&left, &right);
    let mut remarks = Vec::new();
    for [old, new] in hunks.iter().take(MOST_CHANGES) {
        remarks.push(remark(
            subject,
            [&lines[0][old.clone()], &lines[1][new.clone()]],
        ));
    }
    if hunks.len() > MOST_CHANGES {
        let text = format!("Further changes: {}.", hunks.len() - MOST_CHANGES);
        remarks.push(Remark {
            text,
            ..remark(subject, [&[], &[]])
        });
    }
    remarks
}

fn lines(subject: &Subject, side: Side) -> Vec<Line> {
    let origins = subject.translation().map_or(&[][..], |it| &it.origins);
    let mut functions: Vec<Span> = Vec::new();
    for (index, info) in origins.iter().enumerate() {
        if matches!(info.role, Role::Function)
            && info.side == side
            && info.span.is_some_and(|it| it.file.assumption().is_none())
        {
            functions.extend(subject.locate(Origin(index as u32)).map(|(_, span)| span));
        }
    }
    functions.extend(type_definition(subject, side));
    functions.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    functions.dedup_by(|inner, outer| inner.start < outer.end);
    let (text, mut lines) = (&subject.sources[side].text, Vec::new());
    for (function, span) in functions.iter().enumerate() {
        let mut start = span.start as usize;
        for line in text
            .get(span.range())
            .unwrap_or_default()
            .split_inclusive('\n')
        {
            let has_literal = line.contains(['"', '\'']);
            let code = match line.split_once("//") {
                Some((code, _)) if !code.contains('"') => code.trim(),
                _ => line.trim(),
            };
            let from = start + line.len() - line.trim_start().len();
            if !code.is_empty() {
                lines.push(Line {
                    code: if has_literal {
                        code.into()
                    } else {
                        code.split_whitespace().collect()
                    },
                    range: from..from + code.len(),
                    function,
                });
            }
            start += line.len();
        }
    }
    lines
}

/// From the name of a struct that is compared to the end of its fields.
fn type_definition(subject: &Subject, side: Side) -> Option<Span> {
    let ty = &subject.translation()?.client.as_ref()?.types[side];
    ty.text.as_ref()?;
    let start = subject.locate_span(side, ty.entry.span)?.start as usize;
    let rest = subject.sources[side].text.get(start..)?;
    let end = match rest.as_bytes()[rest.find(['{', '(', ';'])?] {
        b'{' => rest.find('}')? + 1,
        b'(' => rest.find(");")? + 1,
        _ => return None,
    };
    Some(span_of(start..start + end))
}

/// Changes with only brackets between them are one.
fn hunks(left: &[&str], right: &[&str]) -> Vec<[Range<usize>; 2]> {
    let (before, after) = common_ends(left, right);
    let [old, new] = [before..left.len() - after, before..right.len() - after];
    if old.len().max(new.len()) > MOST_LINES {
        return vec![[old, new]];
    }
    let mut hunks: Vec<[Range<usize>; 2]> = Vec::new();
    let is_bare = |line: &&str| !line.contains(char::is_alphanumeric);
    for operation in similar::capture_diff(Algorithm::Myers, left, old, right, new) {
        let (tag, old, new) = operation.as_tag_tuple();
        match hunks.last_mut() {
            _ if tag == DiffTag::Equal => {}
            Some(last)
                if left
                    .get(last[0].end..old.start)
                    .is_some_and(|it| it.iter().all(is_bare)) =>
            {
                (last[0].end, last[1].end) = (old.end, new.end.max(last[1].end));
            }
            _ => hunks.push([old, new]),
        }
    }
    hunks
}

/// How many items they begin with alike, and how many others they end with.
fn common_ends<T: PartialEq>(left: &[T], right: &[T]) -> (usize, usize) {
    let before = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    let ends = left[before..]
        .iter()
        .rev()
        .zip(right[before..].iter().rev());
    (before, ends.take_while(|(a, b)| a == b).count())
}

fn remark(subject: &Subject, hunk: [&[Line]; 2]) -> Remark {
    let mut excerpts = Vec::new();
    for (side, lines) in Side::BOTH.into_iter().zip(hunk) {
        for part in lines
            .chunk_by(|a, b| a.function == b.function)
            .take(MOST_CHANGES)
        {
            let span = span_of(part[0].range.start..part[part.len() - 1].range.end);
            excerpts.push(excerpt(subject, side, span));
        }
    }
    let quote = |side: Side| match hunk[side] {
        [line] => Some(subject.sources[side].text[line.range.clone()].trim_end_matches([';', ','])),
        _ => None,
    };
    let is_brief = |code: &str| code.len() <= LONGEST_QUOTE && !code.contains('`');
    let text = match (Side::BOTH.map(quote), hunk) {
        ([Some(old), Some(new)], _) if is_brief(old) && is_brief(new) => {
            format!("`{old}` became `{new}`.")
        }
        ([Some(old), _], [_, []]) if is_brief(old) => format!("Only the left has `{old}`."),
        ([_, Some(new)], [[], _]) if is_brief(new) => format!("Only the right has `{new}`."),
        (_, [_, []]) => "Only the left has this.".to_owned(),
        (_, [[], _]) => "Only the right has this.".to_owned(),
        _ => "This is written in another way.".to_owned(),
    };
    Remark {
        kind: RemarkKind::Changed,
        text,
        excerpts,
        invariants: Vec::new(),
    }
}
