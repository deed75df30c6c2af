//! Runs both sides on arguments that the user chose.

use api::hobbit::HIDDEN_FROM_HOBBIT;
use api::{Edition, OutcomeKind, Report, Run, Side, Sources, Verdict, Witness};
use bils::run::{Halt, Play};
use bils::{Meaning, Move, Type, Value};

use crate::code::Diagnostics;
use crate::subject::Subject;
use crate::trace::FUEL;
use crate::{compare, next, trace, unwinding, witness};

/// The referee is slower, and the run is not shown until it has ended.
const REFEREE_FUEL: u64 = FUEL / 4;

pub fn run(sources: &Sources, arguments: &[String]) -> Result<Run, String> {
    let (subject, traced) = subjects(sources)?;
    let argument = match subject.translation() {
        Some(translation) => witness::read_arguments(&translation.boundary, arguments)?,
        None => read_literal(&subject, &arguments.join(", "))?,
    };
    let script = vec![Move::Call {
        function: 0,
        argument,
    }];
    let played = checker::play(subject.pair(), subject.meaning(), script, FUEL);
    let watched = trace::play(&traced, &played.script);
    let witness = subject.tell(&played);
    Ok(Run {
        remark: remark(&subject, &played, &witness),
        report: verdict(&subject, &played),
        witness,
        traces: Side::BOTH
            .map(|side| trace::steps(&traced, &watched[side], 0, &played.plays[side])),
    })
}

/// The pair as it is shown, which gives the outcomes, and the same with a trace.
pub(crate) fn subjects(sources: &Sources) -> Result<(Subject<'_>, Subject<'_>), String> {
    let words = |errors: Diagnostics| errors.iter().map(ToString::to_string).collect::<String>();
    Ok((
        Subject::new(sources).map_err(words)?,
        Subject::traced(sources).map_err(words)?,
    ))
}

/// The verdict on the pair, if a play on the fast machine leads to one.
pub(crate) fn verdict(subject: &Subject, played: &checker::Witness) -> Option<Box<Report>> {
    if !played.differs(subject.meaning()) {
        return None;
    }
    refutation(subject.sources, &played.script).map(Box::new)
}

/// The verdict, if the referee finds that the bils which is shown differs whatever std and the edition choose.
fn refutation(sources: &Sources, script: &[Move]) -> Option<Report> {
    let subject = Subject::new(sources).ok()?;
    let played = checker::replay(
        subject.pair(),
        subject.meaning(),
        script.to_vec(),
        REFEREE_FUEL,
    );
    let is_open =
        |play: &Play| play.choices_made > 0 || play.halt.as_ref().is_some_and(Halt::is_undefined);
    let is_set_aside = sources.conditions.where_left_returns && played.plays[0].halt.is_some();
    if !played.differs(subject.meaning()) || played.plays.iter().any(is_open) || is_set_aside {
        return None;
    }
    if let Some(translation) = subject.translation() {
        if witness::is_doubtful(&translation.boundary, played.script.first()?.value()) {
            return None;
        }
        if translation.depends_on_edition {
            let older = Sources {
                edition: Some(Edition::E2021),
                ..sources.clone()
            };
            refutation(&older, script)?;
        }
    }
    let mut report = compare::refuted(&subject, &played);
    report.next = next::after_difference(sources, report.witness.as_ref()?);
    if !played.differs(&Meaning::Contextual) {
        report.notes.push(HIDDEN_FROM_HOBBIT.into());
    }
    if unwinding::doubt(&subject, &checker::Verdict::Inequivalent(played)).is_some() {
        return None;
    }
    Some(compare::qualify(&subject, report)).filter(|it| it.verdict == Verdict::Inequivalent)
}

/// A run shows that the sides agree on an input only if both get to an end that Rust fixes.
pub(crate) fn remark(
    subject: &Subject,
    played: &checker::Witness,
    told: &Witness,
) -> Option<String> {
    let halt = |side: Side| played.plays[side].halt.as_ref();
    if subject.sources.conditions.where_left_returns && halt(Side::Left).is_some_and(Halt::is_final)
    {
        return Some("The left side does not return, so this input is set aside.".into());
    }
    if let Some(who) = sides_that(|side| halt(side).is_some_and(Halt::is_undefined)) {
        return Some(format!(
            "{who} reached undefined behaviour, so on this input there is nothing to compare."
        ));
    }
    if !played.differs(subject.meaning()) {
        let cut_short = [
            (
                sides_that(|side| halt(side) == Some(&Halt::Unfinished)),
                "ran out of steps",
            ),
            (
                sides_that(|side| matches!(halt(side), Some(Halt::NeverReturns { .. }))),
                "ran out of steps in a loop that may end in a panic",
            ),
            (
                sides_that(|side| halt(side) == Some(&Halt::Stuck)),
                "could not take this input",
            ),
            (
                sides_that(|side| told.outcome(side).kind == OutcomeKind::Calls),
                "stopped at a call that only the caller can answer",
            ),
        ];
        for (who, what) in cut_short {
            if let Some(who) = who {
                return Some(format!(
                    "{who} {what}, so this run does not tell whether the sides differ."
                ));
            }
        }
    }
    if let Some(who) = sides_that(|side| played.plays[side].choices_made > 0) {
        let choices = match subject.translation() {
            Some(translation) => format!(" ({})", translation.open_choices.join("; ")),
            None => String::new(),
        };
        return Some(format!(
            "{who} made a choice that is left open{choices}, so another run may end otherwise."
        ));
    }
    let rounding = compare::rounding_note(played);
    if played.differs(subject.meaning()) {
        return rounding;
    }
    let same = "This input shows no difference.";
    Some(rounding.map_or(same.to_owned(), |rounding| format!("{same} {rounding}")))
}

/// The sides of which something is true, as the subject of a sentence.
fn sides_that(is_true: impl Fn(Side) -> bool) -> Option<&'static str> {
    match Side::BOTH.map(is_true) {
        [true, true] => Some("Both sides"),
        [true, false] => Some("The left side"),
        [false, true] => Some("The right side"),
        [false, false] => None,
    }
}

/// An argument for the pair, written in bils.
pub fn read_literal(subject: &Subject, text: &str) -> Result<Value, String> {
    let Ok(Type::Function(parameter, _)) = bils::check_pair(subject.pair()) else {
        return Err("the sides are not functions".into());
    };
    let parsed = bils::parse_expr(text, 0).map_err(|error| error.message)?;
    let value = Value::from_literal(&parsed.tree).filter(|value| value.has_type(&parameter));
    value.ok_or_else(|| format!("expected a literal of type `{parameter}`"))
}

#[cfg(test)]
mod tests {
    use api::{Conditions, Source};

    use super::*;

    fn remark_on(left: &str, right: &str) -> Option<String> {
        let side = |body| Source::rust(format!("fn f(x: u64) -> u64 {{ {body} }}"));
        let sources = Sources {
            left: side(left),
            right: side(right),
            ..Sources::default()
        };
        let thread = std::thread::Builder::new().stack_size(crate::STACK_BYTES);
        let run = thread.spawn(move || run(&sources, &["4000000000".to_owned()]));
        run.unwrap().join().unwrap().unwrap().remark
    }

    #[test]
    fn floats_are_read_and_shown_as_rust_writes_them() {
        let side = |body| {
            Source::rust(format!(
                "fn f(x: f32, v: &[f64]) -> f32 {{ let y = {body}; y }}"
            ))
        };
        let sources = Sources {
            left: side("x * 0.1"),
            right: side("x.ln()"),
            ..Sources::default()
        };
        let arguments = ["-3", "&[-0.0, 1e300, f64::NAN, -f64::INFINITY]"].map(String::from);
        let thread = std::thread::Builder::new().stack_size(crate::STACK_BYTES);
        let run = thread.spawn(move || run(&sources, &arguments));
        let run = run.unwrap().join().unwrap().unwrap();
        assert_eq!(
            run.witness.to_string(),
            "x = -3.0, v = &[-0.0, 1e300, f64::NAN, f64::NEG_INFINITY]: left returns -0.3; right returns f32::NAN"
        );
        assert!(run.remark.unwrap().contains("`ln`"));
        let steps = format!("{:?}", run.traces);
        assert!(steps.contains("\"-0.3\""), "{steps}");
    }

    #[test]
    fn only_a_certain_difference_is_a_verdict() {
        let first = "std::collections::HashSet::from([x, 1]).into_iter().next().unwrap()";
        let plain = Conditions::default();
        let returning = Conditions {
            where_left_returns: true,
            ..Conditions::default()
        };
        let assuming = Conditions {
            assumptions: vec!["x < 7".into()],
            ..Conditions::default()
        };
        for (left, right, conditions, is_refuted) in [
            ("x", "x + 1", &plain, true),
            ("x", "x + 0", &plain, false),
            ("x", "panic!()", &returning, true),
            ("panic!()", "x", &returning, false),
            ("x", "x + 1", &assuming, false),
            (first, "1", &plain, false),
            (first, "x", &plain, false),
            (
                "unsafe { *[x].get_unchecked(x as usize) }",
                "x",
                &plain,
                false,
            ),
        ] {
            let side = |body| Source::rust(format!("fn f(x: u64) -> u64 {{ {body} }}"));
            let sources = Sources {
                left: side(left),
                right: side(right),
                conditions: conditions.clone(),
                ..Sources::default()
            };
            let thread = std::thread::Builder::new().stack_size(crate::STACK_BYTES);
            let run = thread.spawn(move || run(&sources, &["7".to_owned()]));
            let report = run.unwrap().join().unwrap().unwrap().report;
            assert_eq!(report.is_some(), is_refuted, "{left} and {right}");
        }
    }

    #[test]
    fn a_run_says_what_it_shows() {
        let slow = "let mut n = 0; while n < x { n += 1 } n";
        let undefined = "unsafe { *[x].get_unchecked(x as usize) }";
        let first = "std::collections::HashSet::from([x, 1]).into_iter().next().unwrap()";
        assert_eq!(remark_on("x", "x + 1"), None);
        for (left, right, words) in [
            ("x", "x + 0", "This input shows no difference."),
            ("x", slow, "The right side ran out of steps"),
            (slow, "panic!()", "The left side ran out of steps"),
            (undefined, "x", "The left side reached undefined behaviour"),
            (first, first, "Both sides made a choice that is left open"),
            (first, "0", "The left side made a choice that is left open"),
        ] {
            let remark = remark_on(left, right).unwrap();
            assert!(remark.starts_with(words), "{left} and {right}: {remark}");
        }
    }
}
