//! Makes a user's calls on both sides, and tells what each gives and what state it leaves.
//!
//! A play cannot be resumed, so each call plays all those before it again.

use api::calls::{Call, Round, Session};
use api::{Side, Sources};
use bils::Move;
use bils::run::Play;
use mapping::{Moment, STATE, Shape, Translation};

use crate::subject::Subject;
use crate::witness::{self, Context, Offer};
use crate::{run, trace};

const MAX_CALLS: usize = 200;

pub fn call(sources: &Sources, calls: &[Call]) -> Result<Session, String> {
    let (subject, traced) = run::subjects(sources)?;
    let translation = subject.translation().ok_or("calls need Rust on one side")?;
    let context = Context::new(sources, translation);
    let play =
        |script: Vec<Move>| checker::play(subject.pair(), subject.meaning(), script, trace::FUEL);
    let mut played = play(witness::opening(&context)?);
    let mut watched = trace::play(&traced, &played.script);
    let mut session = Session::default();
    let mut offers = witness::offers(&context, &played);
    let mut skipped = [0, 0];
    for call in calls.iter().take(MAX_CALLS) {
        let (offer, made) = match find(&context, &offers, call) {
            Ok(found) => found,
            Err(fault) => {
                session.fault = Some(fault);
                break;
            }
        };
        played = play([played.script, vec![made]].concat());
        skipped = watched.each_ref().map(|it| it.prints.len());
        watched = trace::play(&traced, &played.script);
        session.rounds.push(Round {
            call: offer.text(&context, &call.arguments),
            outcomes: offer.outcomes(&context, &played),
            states: Side::BOTH.map(|side| {
                let plain = &played.plays[side];
                if plain.halt.is_some() || !trace::is_whole(&watched[side], plain) {
                    return Vec::new();
                }
                state(&traced, translation, &watched[side], skipped[side])
            }),
        });
        let has_ended =
            played.plays.iter().any(|it| it.halt.is_some()) || played.differs(subject.meaning());
        if has_ended {
            offers.clear();
            session.remark = run::remark(&subject, &played, &subject.tell(&played));
            session.report = run::verdict(&subject, &played);
            break;
        }
        offers = witness::offers(&context, &played);
    }
    if session.rounds.len() == MAX_CALLS {
        offers.clear();
        session.remark = Some(format!("This is the limit of {MAX_CALLS} calls."));
    }
    if !session.rounds.is_empty() {
        session.traces = Side::BOTH
            .map(|side| trace::steps(&traced, &watched[side], skipped[side], &played.plays[side]));
    }
    session.offers = offers
        .iter()
        .map(|offer| offer.describe(&context))
        .collect();
    Ok(session)
}

fn find<'a>(
    context: &Context,
    offers: &'a [Offer],
    call: &Call,
) -> Result<(&'a Offer, Move), String> {
    let offer = offers
        .iter()
        .find(|offer| offer.label(context) == call.callee);
    let offer = offer.ok_or_else(|| format!("`{}` cannot be called here", call.callee))?;
    Ok((offer, offer.read(context, &call.arguments)?))
}

/// What a side holds at the end of its last call: the client's value, or what a closure has captured.
fn state<T>(
    traced: &Subject,
    translation: &Translation<T>,
    play: &Play,
    skipped: usize,
) -> Vec<(String, String)> {
    let mut ends = trace::snapshots(traced, play, skipped)
        .rev()
        .filter(|it| matches!(it.moment, Moment::EndOfFunction | Moment::EndOfClosure));
    let Some(mut last) = ends.next() else {
        return Vec::new();
    };
    let is_opaque = |shape: &Shape| {
        shape
            .parts()
            .iter()
            .chain([&shape])
            .any(|it| matches!(it, Shape::Opaque(_)))
    };
    let Some(client) = &translation.client else {
        last.variables
            .retain(|(it, _)| !matches!(it.shape, Shape::Opaque(_)));
        return last.texts();
    };
    let held = last.variables.iter().find(|(it, _)| &*it.name == STATE);
    let text = match held {
        // A type that hides behind `dyn` or `impl` shows only in its own methods.
        Some((it, _)) if client.types[0].text.is_none() && is_opaque(&it.shape) => {
            let mut variables = ends.flat_map(|it| it.variables);
            let receiver = variables.find(|(it, _)| &*it.name == "self");
            receiver.map(|(it, value)| witness::show_variable(witness::target(&it.shape), value))
        }
        Some((it, value)) if client.opening().is_none() => witness::show_contents(&it.shape, value),
        Some((it, value)) => Some(witness::show_variable(&it.shape, value)),
        None => None,
    };
    Vec::from_iter(text.map(|text| (client.types[0].variable.clone(), text)))
}
