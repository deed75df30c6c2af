//! The calls that a user may make next: the entry, a closure that a side has returned, or an operation of a type.

use std::rc::Rc;

use api::Side;
use bils::{Move, Value};
use front::{CallKind, Fallibility, Input, Output, Passing};
use mapping::{Boundary, Client, Continuation, Parameter, Shape, Survivor};

use super::layout::{pack, variant};
use super::story::{Call, Callee, Event, Story};
use super::{Context, client, example, outcome, read_arguments};

pub struct Offer {
    function: usize,
    name: String,
    /// Those that the user gives.
    parameters: Vec<Parameter>,
    /// Its position among the client's.
    operation: Option<usize>,
}

/// The moves before the user's first. A client whose values all come from its closures must hand those over.
pub fn opening(context: &Context) -> Result<Vec<Move>, String> {
    if context
        .client
        .is_none_or(|client| client.opening().is_some())
    {
        return Ok(Vec::new());
    }
    let argument = read_arguments(context.boundary, &[])?;
    Ok(vec![Move::Call {
        function: 0,
        argument,
    }])
}

/// The sides must have agreed so far. What takes a callback or a second value of the type is left out.
pub fn offers(context: &Context, played: &checker::Witness) -> Vec<Offer> {
    let play = &played.plays[0];
    let story = Story::new(context.boundary, &played.script, play, play);
    let mut offers = match context.client {
        _ if played.script.is_empty() => vec![entry(context)],
        Some(client) => operations(client, &story),
        None => closures(&story),
    };
    offers.retain(|offer| {
        // Only the entry has the lists that a link leads into.
        let is_beyond = |part: &Shape| {
            matches!(part, Shape::Function(_))
                || matches!(part, Shape::Link(_)) && offer.function > 0
        };
        !offer.parameters.iter().any(|it| it.shape.any(&is_beyond))
    });
    offers
}

fn entry(context: &Context) -> Offer {
    let name = context.entries.iter().flatten().next();
    Offer {
        function: 0,
        name: name.map(|it| it.name.clone()).unwrap_or_default(),
        parameters: context.boundary.parameters.clone(),
        operation: context.client.and_then(Client::opening),
    }
}

/// Each call that has returned, with its answer.
fn answered<'a>(story: &'a Story) -> impl Iterator<Item = (&'a Rc<Call>, &'a Value)> {
    story.rounds.iter().filter_map(|round| match &round.reply {
        Some(Event::Returns(call, value)) => Some((call, value)),
        _ => None,
    })
}

fn closures(story: &Story) -> Vec<Offer> {
    let mut offers: Vec<Offer> = Vec::new();
    for callee in &story.handed_over {
        let is_called = answered(story).any(|(call, _)| call.callee.number == callee.number);
        offers.retain(|earlier| earlier.name != callee.name);
        if callee.kind != CallKind::FnOnce || !is_called {
            offers.push(Offer {
                function: callee.number,
                name: callee.name.clone(),
                parameters: callee.parameters.clone(),
                operation: None,
            });
        }
    }
    offers
}

fn operations(client: &Client, story: &Story) -> Vec<Offer> {
    let all: Vec<(&Rc<Callee>, usize)> = story.handed_over.iter().zip(client.closures()).collect();
    let mut has_value = client.opening().is_some();
    for (call, answer) in answered(story) {
        if let Some((_, index)) = all.iter().find(|(it, _)| it.number == call.callee.number) {
            has_value = leaves_value(client, *index, call, answer).unwrap_or(has_value);
        }
    }
    let mut offers = Vec::new();
    for (callee, index) in all {
        let signature = client.signature(Side::Left, index);
        let fits = match signature.operands().len() {
            0 => !(signature.is_constructor() && has_value),
            _ => has_value,
        };
        let mut parameters = callee.parameters.clone();
        if let Continuation::Choice(_) = client.continuation(index) {
            parameters.pop();
        }
        let plain = signature.inputs.iter().filter_map(|input| match input {
            Input::Plain { name, .. } => Some(name.as_str()),
            Input::Value(_) => None,
        });
        let extra = if let Output::Items(_) = signature.output {
            "index"
        } else {
            "new"
        };
        for (parameter, name) in parameters.iter_mut().zip(plain.chain([extra])) {
            parameter.name = name.to_owned();
        }
        offers.extend(fits.then(|| Offer {
            function: callee.number,
            name: String::new(),
            parameters,
            operation: Some(index),
        }));
    }
    offers
}

/// Whether the client holds a value after an operation. Nothing if the operation has no part in that.
fn leaves_value(client: &Client, index: usize, call: &Call, answer: &Value) -> Option<bool> {
    let signature = client.signature(Side::Left, index);
    match (
        client.continuation(index),
        &signature.output,
        &call.callee.result,
    ) {
        (Continuation::Nothing, ..) if signature.operands().is_empty() => None,
        (Continuation::Nothing, ..) => Some(false),
        (_, Output::Value(Fallibility::Never), _) => Some(true),
        (Continuation::One(Survivor::Result), _, Shape::Data(data)) => {
            let (held, _) = variant(data, call.parts(answer).first()?)?;
            Some(matches!(&*held.name, "Some" | "Ok"))
        }
        _ => Some(true),
    }
}

impl Offer {
    pub fn describe(&self, context: &Context) -> api::calls::Offer {
        api::calls::Offer {
            label: self.label(context),
            parameters: self
                .parameters
                .iter()
                .filter_map(example::typable)
                .collect(),
        }
    }

    pub fn label(&self, context: &Context) -> String {
        let names: Vec<_> = self.parameters.iter().map(|it| it.name.clone()).collect();
        self.text(context, &names)
    }

    /// The call as a person would write it, with a text for each parameter.
    pub fn text(&self, context: &Context, given: &[String]) -> String {
        let Some((client, index)) = context.client.zip(self.operation) else {
            return format!("{}({})", self.name, given.join(", "));
        };
        let (signature, variable) = (
            client.signature(Side::Left, index),
            &client.types[0].variable,
        );
        let mut given = given.iter().cloned();
        let arguments = signature.inputs.iter().map(|input| match input {
            Input::Plain { .. } => given.next().unwrap_or_default(),
            Input::Value(Passing::Shared) => format!("&{variable}"),
            Input::Value(Passing::Mutable) => format!("&mut {variable}"),
            Input::Value(Passing::Moved) => variable.clone(),
        });
        let arguments: Vec<_> = arguments.collect();
        let call = client.types[0].operations[index].syntax.short(&arguments);
        signature
            .output
            .observe(call, &given.next().unwrap_or_default())
    }

    pub fn read(&self, context: &Context, texts: &[String]) -> Result<Move, String> {
        let function = self.function;
        if function == 0 {
            let argument = read_arguments(context.boundary, texts)?;
            return Ok(Move::Call { function, argument });
        }
        let boundary = Boundary {
            parameters: self.parameters.clone(),
            pools: Vec::new(),
            spare_input: false,
            ..context.boundary.clone()
        };
        let mut argument = read_arguments(&boundary, texts)?;
        if let Some((client, index)) = context.client.zip(self.operation)
            && let Continuation::Choice(survivors) = client.continuation(index)
        {
            // The user goes on with the value that they had, which comes after any new one.
            let mut parts = super::unpack(&argument, texts.len()).to_vec();
            parts.push(Value::Int((survivors.len() - 1).into()));
            argument = pack(parts);
        }
        Ok(Move::Call { function, argument })
    }

    /// What each side does in the last call of a play, which is this one.
    pub fn outcomes(&self, context: &Context, played: &checker::Witness) -> [String; 2] {
        Side::BOTH.map(|side| {
            let boundary = [context.boundary, context.right_boundary][side];
            let play = &played.plays[side];
            let mut story = Story::new(boundary, &played.script, play, play);
            story.rounds.drain(..story.rounds.len().saturating_sub(1));
            let Some((client, index)) = context.client.zip(self.operation) else {
                return outcome(context, side, &story).text;
            };
            if self.function == 0 && story.halt.is_none() {
                return super::after_text(story.last_text(), "returns a value".into());
            }
            let text = outcome(context, side, &story).text;
            match client::words_for_value(&client.signature(Side::Left, index).output) {
                Some((hidden, named)) => text.replace(hidden, named),
                None => text,
            }
        })
    }
}
