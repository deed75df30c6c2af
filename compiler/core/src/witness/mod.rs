//! Witnesses in Rust terms: from bils values and moves to Rust text, and back.

mod brief;
mod client;
mod driver;
mod example;
mod flags;
mod foreign;
mod graph;
mod guide;
mod handles;
mod layout;
mod lent;
mod offers;
mod parts;
mod place;
mod printer;
mod program;
mod read;
mod shared;
mod source;
mod story;
mod text;
mod types;
mod variable;

pub use example::typable;
pub use guide::{guide, is_doubtful, sharing_note};
pub use layout::{construct, pack, unpack};
pub use offers::{Offer, offers, opening};
pub use printer::printer;
pub use program::KEYED;
pub use read::{fits, read_arguments};
pub use source::{DRIVER, SideModule};
pub use story::after_text;

pub use text::show;
pub use types::type_text;
pub use variable::{show_contents, show_variable, target};

use std::rc::Rc;

use api::{Outcome, OutcomeKind, Side, Sources, Witness};
use bils::run::{Halt, Play};
use bils::{Move, Origin, Stop};
use front::Sample;
use mapping::{Boundary, OriginInfo, Role, Translation};

use crate::code;
use story::Story;
use text::Length;

/// A translated pair.
pub struct Context<'a> {
    pub sources: &'a Sources,
    /// None for a bils side.
    pub codes: [Option<Rc<front::Expanded>>; 2],
    pub boundary: &'a Boundary,
    pub right_boundary: &'a Boundary,
    pub client: Option<&'a mapping::Client>,
    pub origins: &'a [OriginInfo],
    pub entries: &'a [Option<front::EntryName>; 2],
    pub samples: &'a [Vec<Sample>; 2],
    pub editions: [Option<front::Edition>; 2],
}

impl<'a> Context<'a> {
    pub fn new<T>(sources: &'a Sources, translation: &'a Translation<T>) -> Self {
        Context {
            sources,
            codes: Side::BOTH.map(|side| code::expanded(sources, side).ok().flatten()),
            boundary: &translation.boundary,
            right_boundary: &translation.right_boundary,
            client: translation.client.as_ref(),
            origins: &translation.origins,
            entries: &translation.entries,
            samples: &translation.samples,
            editions: translation.editions,
        }
    }
}

/// Tells what the left and the right side did against the caller's `script`.
pub fn tell(context: &Context, script: &[Move], plays: [&Play; 2]) -> Witness {
    let mut witness = match context.client {
        Some(client) => client::tell(context, client, script, plays),
        None => tell_of_function(context, script, plays),
    };
    [witness.left.text, witness.right.text] =
        brief::abridged([&witness.left.text, &witness.right.text]);
    witness
}

fn tell_of_function(context: &Context, script: &[Move], plays: [&Play; 2]) -> Witness {
    let boundaries = [context.boundary, context.right_boundary];
    let stories = Side::BOTH
        .map(|side| Story::new(boundaries[side], script, plays[side], plays[side.other()]));
    let longest = if stories[1].rounds.len() > stories[0].rounds.len() {
        &stories[1]
    } else {
        &stories[0]
    };
    let parameters: Vec<_> = context
        .boundary
        .parameters
        .iter()
        .filter(|it| it.name != front::C_PARAMETER)
        .collect();
    let mut arguments = show_arguments(context.boundary, &longest.arguments);
    arguments.truncate(parameters.len());
    Witness {
        parameters: parameters
            .iter()
            .map(|parameter| parameter.name.clone())
            .collect(),
        arguments,
        script: brief::moves(longest.callers_moves()),
        left: outcome(context, Side::Left, &stories[0]),
        right: outcome(context, Side::Right, &stories[1]),
        program: program::program(context, &stories, &|side, module, story| {
            driver::driver(context, side, module, story)
        }),
    }
}

/// The text of each parameter, given all the values that the entry's argument packs.
pub fn show_arguments(boundary: &Boundary, values: &[bils::Value]) -> Vec<String> {
    let parameters = &boundary.parameters;
    shared::Given::new(parameters, &boundary.pools, values).arguments(
        parameters,
        values,
        Length::Brief,
    )
}

/// What one side does against `script`, and statements for its module that make rustc's build do the same.
pub fn rehearse(
    context: &Context,
    side: Side,
    module: &SideModule,
    script: &[Move],
    play: &Play,
) -> (Outcome, Vec<String>) {
    let story = Story::new(context.boundary, script, play, play);
    (
        outcome(context, side, &story),
        driver::driver(context, side, module, &story),
    )
}

fn outcome(context: &Context, side: Side, story: &Story) -> Outcome {
    let mut events = story.sides_moves();
    let Some(halt) = story.halt else {
        let kind = if story.ends_in_call() {
            OutcomeKind::Calls
        } else {
            OutcomeKind::Returns
        };
        return Outcome {
            kind,
            text: events.join(", then "),
            place: None,
            file: None,
        };
    };
    let stack = match halt {
        Halt::Stopped { stack, .. } | Halt::Diverges { stack } | Halt::NeverReturns { stack } => {
            stack.as_slice()
        }
        Halt::Unfinished | Halt::Stuck => &[],
    };
    let known = |origin: &Origin| context.origins.get(origin.0 as usize);
    let span = stack.iter().filter_map(known).find_map(|info| info.span);
    let stop = span.zip(context.codes[side].as_ref());
    let (file, place) = stop
        .map(|(span, code)| code::stop_at(&context.sources[side], code, span))
        .unzip();
    let file = file.flatten();
    let at = place
        .map(|place| format!(" at {}", code::line_text(file.as_deref(), place)))
        .unwrap_or_default();
    let (kind, text) = match halt {
        Halt::Stopped { stop, fault, .. } => {
            let message = match (fault, stack.first().and_then(known).map(|info| &info.role)) {
                (Some(fault), _) => format!(" ({fault})"),
                (None, Some(Role::Stop(message))) => format!(" ({message})"),
                _ => String::new(),
            };
            match stop {
                Stop::Undefined => (
                    OutcomeKind::Undefined,
                    format!("has undefined behaviour{at}{message}"),
                ),
                Stop::Rejected => (OutcomeKind::Diverges, "rejects the input".to_owned()),
                Stop::Plain if fault.is_none() => {
                    (OutcomeKind::Diverges, format!("reaches `_bot_`{at}"))
                }
                Stop::Panic | Stop::Plain => (OutcomeKind::Panics, format!("panics{at}{message}")),
            }
        }
        Halt::Diverges { .. } => (OutcomeKind::Diverges, format!("runs forever{at}")),
        Halt::NeverReturns { .. } => (
            OutcomeKind::Diverges,
            format!("never returns: it loops{at} for ever, or until it panics"),
        ),
        Halt::Unfinished if story.prints_more => {
            return Outcome {
                kind: OutcomeKind::Unfinished,
                text: events.join(", then ") + " and goes on",
                place,
                file,
            };
        }
        Halt::Unfinished => (
            OutcomeKind::Unfinished,
            "is still running when its steps run out".to_owned(),
        ),
        Halt::Stuck => (OutcomeKind::Unfinished, "cannot take this input".to_owned()),
    };
    events.push(text);
    Outcome {
        kind,
        text: events.join(", then "),
        place,
        file,
    }
}
