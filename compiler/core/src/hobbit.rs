//! Hobbit's answer as a report on the user's code.

use api::hobbit::Answer;
use api::{Language, Report, Side, Sources, Verdict};
use bils::Move;

use crate::compare::{qualify, refuted};
use crate::run::read_literal;
use crate::subject::Subject;

/// About a second's worth of the interpreter's instructions.
const FUEL: u64 = 50_000_000;

/// The mapping keeps clear of these, and a person may not.
const HAND_WRITTEN: &str = "Hobbit can be wrong about hand-written bils that divides a negative number, passes 2^62, \
    matches an input list twice, or calls a function that is not in a variable, as in `!k x`.";

const COARSER: &str = "Hobbit takes a panic, an exit and an endless loop for the same, and ignores the calls \
    and the text before them. The built-in checker compares those too.";

pub fn interpret(sources: &Sources, answer: &Answer) -> Report {
    let subject = match Subject::new(sources) {
        Ok(subject) => subject,
        Err(diagnostics) => return Report::rejected(diagnostics),
    };
    if let Some(limit) = limits(&subject).first() {
        return Report::new(
            Verdict::Inconclusive,
            format!("Hobbit cannot check this pair exactly: {limit}"),
        );
    }
    let bound = answer
        .bound
        .map(|bound| format!(" with bound {bound}"))
        .unwrap_or_default();
    let mut report = match answer.verdict {
        Verdict::Error | Verdict::Inconclusive => Report::new(
            answer.verdict,
            answer
                .reason
                .clone()
                .unwrap_or_else(|| "No reason was given.".into()),
        ),
        Verdict::Equivalent => Report::new(Verdict::Equivalent, format!("Proved{bound}.")),
        Verdict::Inequivalent => match answer
            .trace
            .as_deref()
            .and_then(|trace| replay(&subject, trace))
        {
            Some(played) => Report {
                reason: Some(format!("Found{bound}.")),
                ..refuted(&subject, &played)
            },
            None => Report::new(
                Verdict::Inequivalent,
                format!(
                    "Found{bound}. Its trace gives no input that shows the difference when it is run."
                ),
            ),
        },
    };
    let is_hand_written = Side::BOTH
        .into_iter()
        .any(|side| sources[side].language == Language::Bils);
    if is_hand_written && report.verdict.is_decided() && report.witness.is_none() {
        report.notes.push(HAND_WRITTEN.into());
    }
    if !is_hand_written && report.verdict == Verdict::Equivalent {
        report.notes.push(COARSER.into());
    }
    qualify(&subject, report)
}

/// Why Hobbit's verdict on the pair file might not be about the Rust.
pub fn limits(subject: &Subject) -> Vec<String> {
    if subject.sources.conditions.where_left_returns {
        return vec![
            "a pair file cannot set aside the inputs on which the left side does not return".into(),
        ];
    }
    let Some(translation) = subject.translation() else {
        return Vec::new();
    };
    let open = translation
        .open_choices
        .iter()
        .map(|choice| format!("std leaves this open: {choice}"));
    translation
        .hobbit_limits
        .iter()
        .cloned()
        .chain(open)
        .collect()
}

/// Hobbit's model only has to follow the path to the difference, so it counts only if it replays.
fn replay(subject: &Subject, trace: &str) -> Option<checker::Witness> {
    let argument = read_literal(subject, &first_argument(trace)?).ok()?;
    let played = checker::replay(
        subject.pair(),
        subject.meaning(),
        vec![Move::Call {
            function: 0,
            argument,
        }],
        FUEL,
    );
    played.differs(subject.meaning()).then_some(played)
}

/// The first call's argument as bils, with the model's value for each `(ac2 : int)`.
fn first_argument(trace: &str) -> Option<String> {
    let call = trace
        .lines()
        .find_map(|line| line.strip_prefix("-op_call _idx_1_ "))?
        .strip_suffix("->")?;
    let mut pieces = call.split("(ac");
    let mut argument = pieces.next()?.to_owned();
    for piece in pieces {
        let (input, rest) = piece.split_once(')')?;
        let (number, ty) = input.split_once(" : ")?;
        let mut entry = trace
            .lines()
            .skip_while(|line| !line.starts_with(&format!("(define-fun ac_{number} ")));
        // An input that no constraint mentions is missing from the model.
        let free = if ty == "bool" { "false" } else { "0" };
        argument += entry
            .nth(1)
            .and_then(|value| value.trim().strip_suffix(')'))
            .unwrap_or(free);
        argument += rest;
    }
    Some(argument)
}

#[cfg(test)]
mod tests {
    use api::Source;

    use super::*;

    fn told(pair: &str, trace: &str) -> Report {
        let sources = Sources {
            left: Source::bils(pair),
            right: Source::bils(""),
            ..Sources::default()
        };
        let answer = Answer {
            verdict: Verdict::Inequivalent,
            bound: Some(8),
            trace: Some(trace.into()),
            reason: None,
        };
        interpret(&sources, &answer)
    }

    #[test]
    fn a_model_that_replays_is_a_witness() {
        let pair = "fun p -> let (a,b) = p in if a < -5 && b = 42 then 1 else 0 ||| fun p -> 0";
        let trace =
            include_str!("../../../web/relay/tests/transcripts/inequivalent_with_model.out");
        let witness = told(pair, trace).witness.unwrap();
        assert_eq!(
            witness.to_string(),
            "argument = (-6, 42): left returns 1; right returns 0"
        );
    }

    #[test]
    fn a_model_that_does_not_replay_is_left_out() {
        let trace = include_str!(
            "../../../web/relay/tests/transcripts/inequivalent_model_not_a_witness.out"
        );
        let report = told("fun x -> x * 2 ||| fun x -> x * 3", trace);
        assert_eq!(
            (report.verdict, report.witness),
            (Verdict::Inequivalent, None)
        );
        assert_eq!(report.notes, [HAND_WRITTEN]);
    }
}
