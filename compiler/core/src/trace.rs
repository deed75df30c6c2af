//! Reads the `_print_`s of a traced pair as the steps of a run.

use api::{Step, Trace};
use bils::run::{MAX_PRINTS, Play};
use bils::{Move, Origin, Value};
use mapping::{Moment, Role, Watched};

use crate::subject::Subject;
use crate::witness;

/// Two or three seconds on the fast machine.
pub(crate) const FUEL: u64 = 2_000_000_000;

const MAX_STEPS: usize = 2_000;
/// Of the values in all the steps that are kept.
const MAX_BYTES: usize = 4 << 20;

/// One `_print_`.
pub struct Snapshot<'a> {
    origin: Origin,
    pub moment: Moment,
    /// Those that have a value.
    pub variables: Vec<(&'a Watched, &'a Value)>,
}

impl Snapshot<'_> {
    pub fn texts(&self) -> Vec<(String, String)> {
        let text = |(it, value): &(&Watched, &Value)| {
            (
                it.name.to_string(),
                witness::show_variable(&it.shape, value),
            )
        };
        self.variables.iter().map(text).collect()
    }
}

/// Only the first prints are kept, so it need not go as far as the run itself.
pub fn play(traced: &Subject, script: &[Move]) -> [Play; 2] {
    checker::play(traced.pair(), traced.meaning(), script.to_vec(), FUEL / 8).plays
}

/// Those after the first `skipped`.
pub fn snapshots<'a>(
    traced: &'a Subject,
    play: &'a Play,
    skipped: usize,
) -> impl DoubleEndedIterator<Item = Snapshot<'a>> {
    play.prints
        .iter()
        .skip(skipped)
        .filter_map(|(origin, packed)| {
            let origin = (*origin)?;
            let info = traced.translation()?.origins.get(origin.0 as usize)?;
            let Role::Trace(moment, watched) = &info.role else {
                return None;
            };
            let mut variables = Vec::new();
            for (variable, value) in watched.iter().zip(witness::unpack(packed, watched.len())) {
                match value {
                    Value::List(held) if variable.is_deferred => {
                        variables.extend(held.first().map(|it| (variable, it)))
                    }
                    _ => variables.push((variable, value)),
                }
            }
            let moment = *moment;
            Some(Snapshot {
                origin,
                moment,
                variables,
            })
        })
}

/// Whether the prints go on to the end of the run, of which `plain` is the play without them.
pub fn is_whole(play: &Play, plain: &Play) -> bool {
    let halt = |play: &Play| play.halt.as_ref().map(std::mem::discriminant);
    play.prints.len() < MAX_PRINTS && halt(play) == halt(plain)
}

pub fn steps(traced: &Subject, play: &Play, skipped: usize, plain: &Play) -> Trace {
    let mut steps = snapshots(traced, play, skipped).filter_map(|snapshot| {
        let moment = match snapshot.moment {
            Moment::BeforeStatement => api::Moment::BeforeStatement,
            Moment::StartOfTurn => api::Moment::StartOfTurn,
            Moment::EndOfFunction => api::Moment::EndOfFunction,
            Moment::EndOfClosure => return None,
        };
        let (side, span) = traced.locate(snapshot.origin)?;
        Some(Step {
            moment,
            place: traced.place(side, span),
            variables: snapshot.texts(),
        })
    });
    let (mut kept, mut bytes) = (Vec::new(), 0);
    while kept.len() < MAX_STEPS
        && bytes < MAX_BYTES
        && let Some(step) = steps.next()
    {
        bytes += step
            .variables
            .iter()
            .map(|(_, text)| text.len())
            .sum::<usize>();
        kept.push(step);
    }
    Trace {
        steps: kept,
        truncated: steps.next().is_some() || !is_whole(play, plain),
    }
}
