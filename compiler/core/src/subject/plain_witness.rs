//! A witness in bils terms, for a pair with no Rust side.
//!
//! The program's functions are `f0`, `f1` and so on in the order that it hands them over, and the caller's are `g0`, `g1`.

use api::{Outcome, OutcomeKind, Side, Witness};
use bils::Move;
use bils::run::Halt;

use super::Subject;

pub fn tell(subject: &Subject, played: &checker::Witness) -> Witness {
    let [left, right] = Side::BOTH.map(|side| outcome(subject, played, side));
    let mut witness = Witness {
        parameters: vec![],
        arguments: vec![],
        script: vec![],
        left,
        right,
        program: None,
    };
    match &played.script[..] {
        [Move::Call { argument, .. }] if is_function(played) => {
            witness.parameters.push("argument".into());
            witness.arguments.push(format!("{argument:#}"));
        }
        script => {
            let longer = played
                .plays
                .iter()
                .map(|play| &play.moves)
                .max_by_key(|moves| moves.len());
            for (index, (made, answer)) in longer.into_iter().flatten().zip(script).enumerate() {
                let who = if index < played.parting() {
                    "both sides"
                } else {
                    "the side that goes on"
                };
                witness.script.push(format!(
                    "{who}: {}",
                    programs_move(made).replacen("s ", " ", 1)
                ));
                witness.script.push(match answer {
                    Move::Call { function, argument } => {
                        format!("the caller: call f{function} with {argument:#}")
                    }
                    Move::Return(value) => format!("the caller: return {value:#}"),
                });
            }
        }
    }
    witness
}

fn is_function(played: &checker::Witness) -> bool {
    played.plays.iter().all(|play| {
        matches!(
            play.moves.first(),
            Some(Move::Return(bils::Value::Function(_)))
        )
    })
}

fn programs_move(made: &Move) -> String {
    match made {
        Move::Call { function, argument } => format!("calls g{function} with {argument}"),
        Move::Return(value) => format!("returns {value}"),
    }
}

fn outcome(subject: &Subject, played: &checker::Witness, side: Side) -> Outcome {
    let (kind, text, stack) = match played.outcome(side) {
        Ok(made @ Move::Call { .. }) => (OutcomeKind::Calls, programs_move(made), &[][..]),
        Ok(made @ Move::Return(_)) => (OutcomeKind::Returns, programs_move(made), &[][..]),
        Err(Halt::Stopped {
            fault: Some(fault),
            stack,
            ..
        }) => (OutcomeKind::Panics, format!("stops ({fault})"), &stack[..]),
        Err(Halt::Stopped { stack, .. }) => {
            (OutcomeKind::Diverges, "reaches _bot_".into(), &stack[..])
        }
        Err(Halt::Diverges { stack }) => (OutcomeKind::Diverges, "runs forever".into(), &stack[..]),
        Err(Halt::NeverReturns { stack }) => {
            (OutcomeKind::Diverges, "never returns".into(), &stack[..])
        }
        Err(Halt::Unfinished | Halt::Stuck) => (
            OutcomeKind::Unfinished,
            "is still running when its steps run out".into(),
            &[][..],
        ),
    };
    let place = stack
        .iter()
        .find_map(|&origin| subject.locate(origin))
        .map(|(side, span)| subject.place(side, span));
    let at = place
        .map(|place| format!(" at line {}", place.line))
        .unwrap_or_default();
    Outcome {
        file: None,
        kind,
        text: text + &at,
        place,
    }
}
