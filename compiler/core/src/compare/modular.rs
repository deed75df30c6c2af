//! Proves an entry whose own text is unchanged, by proving each helper that changed alone.
//!
//! The work then follows the edit, however much lies around it. A helper is proved for all inputs, also those that no
//! caller gives it, so a failure here shows nothing.

use api::{Ints, Report, Side, Sources, Verdict};
use bils::Pair;
use checker::{Clock, Engines};
use mapping::{Chooser, Role, Shape, StdKind, Translation};

use crate::compare;
use crate::subject::{Subject, interfaces};

/// The share of the remaining budget for each helper.
const SHARE: f64 = 0.1;
/// More are as much work as the entry.
const MOST_HELPERS: usize = 4;

pub(crate) fn prove_by_helpers(subject: &Subject, clock: &mut Clock) -> Option<Report> {
    // Unbounded integers may leave the ranges within which a helper is proved.
    if subject.sources.ints == Ints::Unbounded {
        return None;
    }
    let whole = subject.translation()?;
    let [Some(old), Some(new)] = &whole.entries else {
        return None;
    };
    // Reading the interfaces takes as long as compiling, so these tests come first.
    if old.name != new.name || !whole.has_helpers || !sees_only_values(whole) {
        return None;
    }
    let [Some(left), Some(right)] = interfaces(subject.sources).ok()? else {
        return None;
    };
    let helpers = left.changed_helpers(&right, &old.name)?;
    if !(1..=MOST_HELPERS).contains(&helpers.len()) {
        return None;
    }
    let lead = "Of all that it uses, each function that changed is equivalent on every input";
    prove_each(subject.sources, &helpers, lead, |sources| {
        let part = Subject::new(sources).ok()?;
        if !passes_only_values(part.translation()?, whole) {
            return None;
        }
        let (mut report, _) = clock.within_share(SHARE, |clock| {
            compare::decide(&part, Engines::OnlyProofs, clock)
        });
        report.notes.retain(|it| it == compare::SAME_OUTCOMES);
        Some(report)
    })
}

/// One proof from those of these functions, each as the entry of both sides. Its reason is `lead` and their names.
pub(crate) fn prove_each(
    sources: &Sources,
    names: &[&str],
    lead: &str,
    mut check: impl FnMut(&Sources) -> Option<Report>,
) -> Option<Report> {
    let (mut notes, mut account) = (Vec::new(), Vec::new());
    let mut sources = sources.clone();
    sources.examples.clear();
    for name in names {
        for side in Side::BOTH {
            sources[side].entry = Some(name.to_string());
        }
        let report = check(&sources).filter(|it| it.verdict == Verdict::Equivalent)?;
        notes.extend(report.notes);
        account.extend(report.account);
    }
    notes.dedup();
    let names = Vec::from_iter(names.iter().map(|name| format!("`{name}`")));
    let reason = format!("{lead}: {}.", names.join(", "));
    Some(Report {
        notes,
        ..Report::new(Verdict::Equivalent, reason).explained(account)
    })
}

/// Whether a caller in this program sees no more of a call than a verdict on its callee compares.
fn sees_only_values(whole: &Translation<Pair>) -> bool {
    let is_forgotten = |role: &Role| matches!(role, Role::OpenChoice(_, Chooser::History));
    whole.client.is_none()
        && whole.unwinds_at.is_empty()
        && whole.boundary.samples.is_empty()
        && !(whole.may_be_undefined || whole.tells_handles_apart || whole.depends_on_edition)
        && !(whole.takes_pointers() || whole.has_statics)
        && !whole.origins.iter().any(|info| is_forgotten(&info.role))
}

/// Whether the helper's boundary stands for every call that the program can make, and shows all that it gives back.
fn passes_only_values(helper: &Translation<Pair>, whole: &Translation<Pair>) -> bool {
    let boundary = &helper.boundary;
    let is_opaque = |part: &Shape| {
        let is_text = matches!(
            part,
            Shape::Std {
                kind: StdKind::ErrorText | StdKind::FormatFlags,
                ..
            }
        );
        is_text
            || part.is_cell()
            || matches!(part, Shape::Function(_) | Shape::Link(_) | Shape::Place(_))
    };
    // Equal values may differ in address or in order, which only an open choice can show.
    let has_identity = |shape: &Shape| {
        shape.any(&|part| match part {
            Shape::Std {
                kind: StdKind::Map { is_hashed } | StdKind::Set { is_hashed },
                ..
            } => *is_hashed,
            part => matches!(part, Shape::Ref(_)),
        })
    };
    let written = boundary
        .parameters
        .iter()
        .filter(|it| it.written)
        .map(|it| &it.shape);
    let may_show_identity =
        !whole.open_choices.is_empty() && written.chain([&boundary.result]).any(has_identity);
    let mut shapes = boundary
        .parameters
        .iter()
        .map(|it| &it.shape)
        .chain([&boundary.result]);
    sees_only_values(helper) && !may_show_identity && !shapes.any(|shape| shape.any(&is_opaque))
}
