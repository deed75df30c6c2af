//! Conditions that leave no input would make any two sides equivalent, so an input must be found first.

use api::{Report, Verdict, quote_all};
use bils::{Expr, Type};
use checker::Clock;

use crate::hints;
use crate::subject::Subject;

/// The share of the time for each search before the check. It nearly always ends with its first samples.
const FIRST_SHARE: f64 = 0.2;

/// Runs the check, unless the conditions leave it nothing to compare.
pub fn unless_vacuous(
    subject: &Subject,
    clock: &mut Clock,
    check: impl FnOnce(&mut Clock) -> Report,
) -> Report {
    let mut open = Vec::new();
    for question in questions(subject) {
        match question.ask(subject, FIRST_SHARE, clock) {
            Some(true) => {}
            Some(false) => return Report::new(Verdict::Error, question.if_none),
            None => open.push(question),
        }
    }
    let report = check(clock);
    if report.verdict != Verdict::Equivalent {
        return report;
    }
    for question in open {
        match question.ask(subject, 1.0, clock) {
            Some(true) => {}
            Some(false) => return Report::new(Verdict::Error, question.if_none),
            None => return Report::new(Verdict::Inconclusive, question.if_unknown),
        }
    }
    report
}

/// Whether a program returns on some input.
struct Question<'a> {
    program: &'a Expr,
    ty: Type,
    if_none: String,
    if_unknown: &'static str,
}

impl Question<'_> {
    fn ask(&self, subject: &Subject, share: f64, clock: &mut Clock) -> Option<bool> {
        clock.within_share(share, |clock| {
            checker::ever_returns(self.program, &self.ty, hints::of(subject), clock)
        })
    }
}

fn questions<'a>(subject: &'a Subject) -> Vec<Question<'a>> {
    let (conditions, mut questions) = (&subject.sources.conditions, Vec::new());
    let Ok(ty) = bils::check_pair(subject.pair()) else {
        return questions;
    };
    if let Some(program) = subject
        .translation()
        .and_then(|it| it.precondition.as_ref())
        && let Type::Function(parameter, _) = &ty
    {
        questions.push(Question {
            program,
            ty: Type::Function(parameter.clone(), Box::new(Type::Unit)),
            if_none: format!("No input meets {}.", quote_all(&conditions.assumptions)),
            if_unknown: "No input that meets the assumptions shows a difference, but none was found to meet them.",
        });
    }
    if conditions.where_left_returns {
        questions.push(Question {
            program: &subject.pair().left,
            ty,
            if_none: "The left side never returns, so no input is left to compare.".into(),
            if_unknown: "The sides agree where the left side returns, but no such input was found.",
        });
    }
    questions
}
