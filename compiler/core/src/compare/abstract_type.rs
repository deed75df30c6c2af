//! What a verdict on a type's client says of the type.

use api::{Report, Sources, Verdict};
use checker::{Clock, Engines};
use front::{MemberKind, Struct};
use mapping::Client;

use super::modular;
use crate::compare;
use crate::subject::interfaces;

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
    let [Some(left), Some(right)] = interfaces(sources).ok()? else {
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
    let mut changed = Vec::new();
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
        changed.push(&*member.name);
    }
    if changed.is_empty() {
        let reason = "Neither its fields nor its operations have changed.";
        return Some(Report::new(Verdict::Equivalent, reason));
    }
    let lead = "The fields are the same, and whatever they hold, each operation that changed is equivalent";
    modular::prove_each(sources, &changed, lead, |sources| {
        let (mut report, _) = clock.within_share(METHODS_SHARE, |clock| {
            compare::with_engines(sources, Engines::All, clock)
        });
        report
            .notes
            .retain(|it| it.starts_with("Integers") || it == compare::SAME_OUTCOMES);
        Some(report)
    })
}

/// Names what was compared and what was not.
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
