//! What a verdict on a type's client says of the type.

use api::{Report, Side, Sources, Verdict};
use checker::{Clock, Engines};
use front::{MemberKind, Struct};
use mapping::{Client, STATE};

use crate::{compare, plan};

/// Stands for the tag of a `state` that is an `Option`.
const HAS_VALUE: &str = "<tag>";

/// The share of the time after which the proof by methods gives up.
const METHODS_SHARE: f64 = 0.4;

/// A reason names at most this many gaps.
const MOST_GAPS: usize = 4;

/// A proof, if the fields are the same and each operation that changed is equivalent whatever they hold. It needs no
/// invariant, and covers operations that a client does not.
pub(crate) fn prove_by_methods(
    sources: &Sources,
    client: &Client,
    clock: &mut Clock,
) -> Option<Report> {
    if client
        .types
        .iter()
        .any(|it| it.contents.destructors || it.has_unread_impls)
    {
        return None;
    }
    let [Some(left), Some(right)] = plan::interfaces(sources).ok()? else {
        return None;
    };
    let old: &Struct = left.named_struct(&client.types[0].entry.name)?;
    let new: &Struct = right.named_struct(&client.types[1].entry.name)?;
    if old.name != new.name || !old.has_the_fields_of(new) || client.has_lost_operation {
        return None;
    }
    // What an iterator of its own gives is seen through the type too.
    let gaps = client.types[0].gaps.iter();
    let iterators: Vec<&Struct> = gaps
        .filter_map(|gap| left.named_struct(&gap.name))
        .collect();
    let (mut changed, mut notes) = (Vec::new(), Vec::new());
    for member in &left.members {
        let namesake = right.named(&member.name).next();
        let is_used = left.serves_clients_of(old, member)
            || member.kind == MemberKind::Implied
                && namesake.is_some_and(|it| right.serves_clients_of(new, it));
        if !(member.belongs_to(old) || iterators.iter().any(|it| member.belongs_to(it)))
            || member.kind == MemberKind::Declaration
            || !is_used
            || left.footprint(&member.name) == right.footprint(&member.name)
        {
            continue;
        }
        let mut sources = sources.clone();
        for side in Side::BOTH {
            sources[side].entry = Some(member.name.clone());
        }
        let report = clock.within_share(METHODS_SHARE, |clock| {
            compare::with_engines(&sources, Engines::All, clock).0
        });
        if report.verdict != Verdict::Equivalent {
            return None;
        }
        notes.extend(
            report
                .notes
                .into_iter()
                .filter(|it| it.starts_with("Integers")),
        );
        changed.push(format!("`{}`", member.name));
    }
    notes.dedup();
    let reason = if changed.is_empty() {
        "Neither its fields nor its operations have changed.".to_owned()
    } else {
        format!(
            "The fields are the same, and whatever they hold, each operation that changed is equivalent: {}.",
            changed.join(", ")
        )
    };
    Some(Report {
        notes,
        ..Report::new(Verdict::Equivalent, reason)
    })
}

/// Names what was compared and what was not, and puts a proof in terms of the fields.
pub(crate) fn qualify(client: &Client, mut report: Report) -> Report {
    if report.verdict == Verdict::Equivalent && !client.gaps.is_empty() {
        let reason = format!(
            "No difference among the operations compared. {}",
            gaps(client)
        );
        report = Report::new(Verdict::Inconclusive, reason);
    } else if report.verdict == Verdict::Inconclusive && !client.gaps.is_empty() {
        report.notes.push(gaps(client));
    }
    if matches!(report.verdict, Verdict::Equivalent | Verdict::Inconclusive) && client.count() > 0 {
        let words = client.types[0]
            .operations
            .iter()
            .map(|it| format!("`{}`", it.word));
        let words = words.collect::<Vec<_>>().join(", ");
        report.notes.push(format!(
            "A client may use {words}, on any number of values and in any order."
        ));
        if client.hides_iterator() {
            report.notes.push(
                "An iterator that is returned is compared by its items, and not by `size_hint`."
                    .into(),
            );
        }
    }
    // A hidden type's fields have no names here.
    if client.types[0].text.is_some() {
        let lines = report.invariants.iter();
        report.invariants = lines.filter_map(|line| in_fields(client, line)).collect();
    }
    report
}

fn gaps(client: &Client) -> String {
    let named = client.gaps.iter().take(MOST_GAPS);
    let mut named: Vec<_> = named
        .map(|gap| format!("`{}`, since {}", gap.name, gap.cause))
        .collect();
    if client.gaps.len() > MOST_GAPS {
        named.push(format!("and {} more", client.gaps.len() - MOST_GAPS));
    }
    format!("Not covered: {}.", named.join("; "))
}

/// `left.state.1` becomes `left.count`. Nothing if the line speaks of any other variable.
fn in_fields(client: &Client, line: &str) -> Option<String> {
    let is_in_name = |it: char| it.is_alphanumeric() || matches!(it, '_' | '.');
    let mut text = String::new();
    for piece in line.split_inclusive(|it| !is_in_name(it)) {
        let (word, rest) = piece.split_at(piece.find(|it| !is_in_name(it)).unwrap_or(piece.len()));
        let path: Vec<&str> = word.split('.').collect();
        match Side::BOTH.into_iter().find(|side| side.name() == path[0]) {
            Some(side) => text += &field_path(client, side, &path[1..])?,
            None => text += word,
        }
        text += rest;
    }
    // It is told for when there is a value.
    let text = text
        .replace(&format!(" * {HAS_VALUE}"), "")
        .replace(HAS_VALUE, "1");
    text.contains('.').then_some(text)
}

fn field_path(client: &Client, side: Side, path: &[&str]) -> Option<String> {
    let mut path = path.strip_prefix(&[STATE])?;
    if client.opening().is_none() {
        // `state` is an `Option`: a tag, and then the value.
        match path.strip_prefix(&["1"]) {
            Some(rest) => path = rest,
            None => return Some(HAS_VALUE.to_owned()),
        }
    }
    let mut names = vec![side.name()];
    match &client.types[side as usize].fields[..] {
        [] => names.push(STATE),
        [only] => names.push(only),
        fields => {
            let (position, rest) = path.split_first()?;
            names.push(fields.get(position.parse::<usize>().ok()?)?);
            path = rest;
        }
    }
    names.extend(path);
    Some(names.join("."))
}
