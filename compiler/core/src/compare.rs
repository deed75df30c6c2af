//! From the checker's verdict on the bils to a report on the user's code.

mod modular;

mod abstract_type;

use api::hobbit::HIDDEN_FROM_HOBBIT;
use api::race::Standing;
use api::{Conditions, Edition, Ints, Report, Sources, Verdict};
use bils::helper::Inexact;
use checker::{Clock, Doubt, Engines, Plays, Proof};
use front::SharedStatic;
use mapping::{Shape, StdKind};

use crate::subject::Subject;
use crate::{account, choices, generic, hints, next, shortcut, unwinding, vacuity, witness};

pub(crate) const SAME_OUTCOMES: &str = "std leaves a choice open here, such as a hash map's order. Both sides get to it alike, \
    so std allows them the same possible outcomes.";

/// The report of these engines, and what it means for the whole check.
pub(crate) fn with_engines(
    sources: &Sources,
    engines: Engines,
    clock: &mut Clock,
) -> (Report, Standing) {
    let subject = match Subject::new(sources) {
        Ok(subject) => subject,
        Err(diagnostics) => return (Report::rejected(diagnostics), Standing::Final),
    };
    if engines.can_prove()
        && let Some(client) = subject.translation().and_then(|it| it.client.as_ref())
        && let Some(proof) = abstract_type::prove_by_methods(sources, client, clock)
    {
        return (proof, Standing::Final);
    }
    if engines.can_prove()
        && subject.sources.conditions == Conditions::default()
        && let Some(proof) = modular::prove_by_helpers(&subject, clock)
    {
        return (qualify(&subject, proof), Standing::Final);
    }
    let (report, standing) = decide(&subject, engines, clock);
    if report.verdict.is_decided()
        && subject
            .translation()
            .is_some_and(|it| it.depends_on_edition)
    {
        return (in_both_editions(&subject, report, clock), standing);
    }
    (report, standing)
}

/// No edition was given, so a verdict stands only if edition 2021 does not change it.
fn in_both_editions(subject: &Subject, report: Report, clock: &mut Clock) -> Report {
    let sources = Sources {
        edition: Some(Edition::E2021),
        ..subject.sources.clone()
    };
    let older = match Subject::new(&sources) {
        Ok(older) if older.pair() == subject.pair() && !unwinding::may_matter(&older) => {
            return report;
        }
        Ok(older) => decide(&older, Engines::All, clock).0.verdict,
        // rustc would reject it, so it is of edition 2024.
        Err(errors) if errors.iter().any(|error| error.code.is_some()) => return report,
        Err(_) => Verdict::Inconclusive,
    };
    if older == report.verdict {
        return report;
    }
    let reason = format!(
        "This is {} in edition 2024, and {} in edition 2021. Choose the edition.",
        report.verdict.name(),
        if older.is_decided() {
            older.name()
        } else {
            "undecided"
        }
    );
    Report::new(Verdict::Inconclusive, reason)
}

pub(crate) fn decide(subject: &Subject, engines: Engines, clock: &mut Clock) -> (Report, Standing) {
    let plays = if subject.sources.conditions.where_left_returns {
        Plays::WhereLeftReturns
    } else {
        Plays::All
    };
    let mut standing = Standing::Final;
    let report = vacuity::unless_vacuous(subject, clock, |clock| {
        let verdict = check(subject, plays, engines, clock);
        standing = match (&verdict, clock.found_at()) {
            (_, Some(step)) => Standing::Witness(step),
            (checker::Verdict::Equivalent(proof), _) if proof.is_of_one_share => Standing::OneShare,
            (checker::Verdict::Inconclusive(doubt), _) if !doubt.is_final => Standing::Open,
            _ => Standing::Final,
        };
        report(subject, plays, verdict, clock)
    });
    if report.verdict == Verdict::Equivalent
        && let Some((open, proof)) = generic::prove_for_all_lengths(subject, plays, clock)
    {
        return (
            qualify(&open, self::report(&open, plays, proof, clock)),
            standing,
        );
    }
    (qualify(subject, report), standing)
}

fn check(subject: &Subject, plays: Plays, engines: Engines, clock: &mut Clock) -> checker::Verdict {
    if engines.can_prove()
        && let Some(proof) = shortcut::prove_without_digits(subject, plays, clock)
    {
        return proof;
    }
    let hints = hints::of(subject);
    checker::check_with(
        subject.pair(),
        subject.meaning(),
        plays,
        choices::of(subject),
        hints,
        engines,
        clock,
    )
}

fn report(subject: &Subject, plays: Plays, verdict: checker::Verdict, clock: &mut Clock) -> Report {
    // Where only returns count, nothing rests on what a panic goes on to do.
    if plays == Plays::All
        && let Some(report) = unwinding::doubt(subject, &verdict)
    {
        return report;
    }
    match verdict {
        checker::Verdict::Equivalent(proof) => proved(subject, &proof),
        checker::Verdict::Inequivalent(witness) | checker::Verdict::Undefined(witness)
            if has_doubtful_input(subject, &witness) =>
        {
            let reason = "The only difference found needs one handle of an `Rc` to stand in two places of the input, \
                          which Rust may not allow.";
            Report::new(Verdict::Inconclusive, reason)
        }
        checker::Verdict::Inequivalent(witness) => {
            let mut report = refuted(subject, &witness);
            report.next = report
                .witness
                .as_ref()
                .and_then(|told| next::after_difference(subject.sources, told));
            if plays == Plays::All
                && !subject.meaning().is_contextual()
                && !checker::differs_contextually(subject.pair(), &witness, clock)
            {
                report.notes.push(HIDDEN_FROM_HOBBIT.into());
            }
            report
        }
        checker::Verdict::Undefined(witness) => Report {
            witness: Some(subject.tell(&witness)),
            ..Report::new(Verdict::Error, "This input reaches undefined behaviour.")
        },
        checker::Verdict::Inconclusive(doubt) => doubted(subject, doubt),
        checker::Verdict::IllTyped(error) => Report::rejected(vec![subject.type_error(error)]),
    }
}

fn has_doubtful_input(subject: &Subject, witness: &checker::Witness) -> bool {
    match (subject.translation(), witness.script.first()) {
        (Some(translation), Some(call)) => {
            witness::is_doubtful(&translation.boundary, call.value())
        }
        _ => false,
    }
}

fn proved(subject: &Subject, proof: &Proof) -> Report {
    let report = Report::new(Verdict::Equivalent, sentence(&proof.method));
    let mut report = report.explained(account::of_proof(subject, proof));
    if proof.matches_choices {
        report.notes.push(SAME_OUTCOMES.into());
    }
    if proof.never_returns {
        report.notes.push(
            "Neither side ever returns: on every input they panic, exit or run forever alike."
                .into(),
        );
    }
    report
}

pub fn refuted(subject: &Subject, witness: &checker::Witness) -> Report {
    let boundary = subject.translation().map(|it| &it.boundary);
    let note = boundary.and_then(|it| witness::sharing_note(it, witness.script.first()?.value()));
    Report {
        reason: None,
        witness: Some(subject.tell(witness)),
        notes: rounding_note(witness)
            .into_iter()
            .chain(note.map(str::to_owned))
            .collect(),
        ..Report::new(Verdict::Inequivalent, "")
    }
}

/// Names the functions that the witness' runs call, and whose precision std leaves open.
pub(crate) fn rounding_note(witness: &checker::Witness) -> Option<String> {
    let [left, right] = &witness.plays;
    let names = names_of(&[&left.inexact[..], &right.inexact[..]].concat())?;
    Some(format!(
        "These results depend on {names}, whose precision std leaves open. Another platform may round otherwise."
    ))
}

/// Each once, as code. Nothing if there are none.
fn names_of(functions: &[Inexact]) -> Option<String> {
    let mut names = Vec::new();
    for function in functions {
        let name = format!("`{}`", function.name());
        if !names.contains(&name) {
            names.push(name);
        }
    }
    (!names.is_empty()).then(|| names.join(", "))
}

fn doubted(
    subject: &Subject,
    Doubt {
        covered,
        stopped_by,
        depends_on_choice,
        inexact,
        size,
        stuck,
        ..
    }: Doubt,
) -> Report {
    let phrases = covered
        .into_iter()
        .chain([stopped_by])
        .filter(|phrase| !phrase.is_empty());
    let sentences: Vec<_> = phrases.map(|phrase| sentence(&phrase)).collect();
    let mut report = Report::new(Verdict::Inconclusive, sentences.join(" "));
    if let (Some(translation), Some(size)) = (subject.translation(), size)
        && translation.client.is_none()
    {
        report.next = next::after_doubt(subject.sources, &translation.boundary, size);
    }
    if !depends_on_choice && let Some(stuck) = stuck {
        report = account::with_obstacle(subject, &stuck, report);
    }
    if let Some(names) = names_of(&inexact) {
        report.notes.push(format!(
            "std leaves the precision of {names} open, so a proof must hold for any function in its place."
        ));
    }
    if depends_on_choice && let Some(translation) = subject.translation() {
        // The choice may then be ours, for an input that is set aside.
        let lead = if translation.takes_pointers() {
            "No difference was found, but this is left open"
        } else {
            "std leaves this open"
        };
        let choices = translation.open_choices.join("; ");
        report.notes.push(format!("{lead}: {choices}."));
    }
    report
}

/// What holds of the bils may hold of the Rust only in part.
pub fn qualify(subject: &Subject, mut report: Report) -> Report {
    let Some(translation) = subject.translation() else {
        return report;
    };
    if let Some(client) = &translation.client {
        report = abstract_type::qualify(client, report);
    }
    if let Some(SharedStatic { name, .. }) = translation.shared_statics.iter().flatten().next()
        && report.verdict == Verdict::Equivalent
        && !translation.is_same_program()
    {
        let reason = format!(
            "No difference if nothing else uses the static `{name}`, but other code may do so between two calls."
        );
        report = Report::new(Verdict::Inconclusive, reason);
    }
    if translation.lists_empty_enums
        && report.verdict == Verdict::Equivalent
        && !translation.is_same_program()
    {
        let reason = "No difference with lists of up to 2^56 items, but one of enums that take no room may be longer.";
        report = Report::new(Verdict::Inconclusive, reason);
    }
    report = generic::qualify(subject, translation, report);
    if translation.takes_pointers() {
        report = with_pointers(report);
    }
    let is_error_text = |part: &Shape| {
        matches!(
            part,
            Shape::Std {
                kind: StdKind::ErrorText,
                ..
            }
        )
    };
    if translation.boundary.result.any(&is_error_text) {
        let note = "An error is compared by its `Display` and `Debug` texts and those of its sources, and not by its type.";
        report.notes.push(note.into());
    }
    if subject.sources.ints == Ints::Unbounded {
        report
            .notes
            .push("Integers are unbounded, so this verdict ignores overflow.".into());
    }
    report
}

/// The inputs leave out pointers that alias, and those that lead to more than one value.
fn with_pointers(mut report: Report) -> Report {
    let tried = "each raw pointer null (`None`) or pointing to one value of its own (`Some`)";
    if report.verdict == Verdict::Equivalent {
        let reason =
            format!("No difference with {tried}, which proves nothing about other pointers.");
        return Report {
            notes: report.notes,
            ..Report::new(Verdict::Inconclusive, reason)
        };
    }
    report.notes.push(format!(
        "This is with {tried}. Inputs on which a side needs more of a pointer are set aside."
    ));
    report
}

fn sentence(phrase: &str) -> String {
    let mut characters = phrase.trim_end_matches('.').chars();
    let first = characters
        .next()
        .map(|first| first.to_uppercase().to_string())
        .unwrap_or_default();
    format!("{first}{}.", characters.as_str())
}
