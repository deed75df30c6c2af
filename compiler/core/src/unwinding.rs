//! The bils drops nothing at a panic. This withdraws the verdicts that a destructor could then overturn.

use api::{Report, Side, Verdict};
use bils::run::Halt;
use bils::{Move, Stop};
use checker::Witness;
use mapping::Translation;

use crate::code;
use crate::subject::Subject;

pub fn may_matter(subject: &Subject) -> bool {
    subject
        .translation()
        .is_some_and(|it| !it.unwinds_at.is_empty())
}

/// The report that takes the place of the checker's verdict, if that does not carry over to the Rust.
pub fn doubt(subject: &Subject, verdict: &checker::Verdict) -> Option<Report> {
    let translation = subject.translation()?;
    let mut sides = translation.unwinds_at.iter();
    let (side, span) = match verdict {
        checker::Verdict::Equivalent(_)
            if !translation.is_same_program() && subject.sources.left != subject.sources.right =>
        {
            sides.next()?
        }
        checker::Verdict::Inequivalent(witness) => {
            sides.find(|(side, _)| may_catch_up(translation, witness, *side))?
        }
        _ => return None,
    };
    let side = *side;
    let expanded = subject.codes[side].as_ref()?;
    let (file, place) = code::stop_at(&subject.sources[side], expanded, *span);
    let reason = format!(
        "The {} side may panic at {} while it holds a value whose destructor may print, call out or \
         run forever. What destructors do while a panic unwinds is not modelled.",
        side.name(),
        code::line_text(file.as_deref(), place),
    );
    Some(Report::new(Verdict::Inconclusive, reason))
}

/// Whether the side panics where the plays part, and its destructors could still do what the other side does.
fn may_catch_up<T>(translation: &Translation<T>, witness: &Witness, side: Side) -> bool {
    // The witness shows the plays for one answer to each choice, and must hold for all.
    if !translation.open_choices.is_empty() {
        return true;
    }
    let panics = matches!(
        witness.outcome(side),
        Err(Halt::Stopped {
            stop: Stop::Panic,
            ..
        } | Halt::NeverReturns { .. })
    );
    let other_returns = matches!(witness.outcome(side.other()), Ok(Move::Return(_)));
    let [own, other] = [side, side.other()].map(|it| witness.plays[it].printed(witness.parting()));
    panics && !other_returns && other.starts_with(own)
}
