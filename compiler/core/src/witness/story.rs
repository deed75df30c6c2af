//! One side's moves against a script, with each function's name and Rust signature.

mod narration;

use std::collections::HashMap;
use std::rc::Rc;

use bils::run::{Halt, Play};
use bils::{Move, Value};
use front::CallKind;
use mapping::{Boundary, FunctionShape, Parameter, Pool, Shape};

use super::layout::{items, unpack, variant};
use super::shared::Given;
use super::text::Length;

/// A function that one party has handed to the other.
pub(super) struct Callee {
    /// The number that its owner gave it.
    pub number: usize,
    pub name: String,
    pub kind: CallKind,
    pub parameters: Vec<Parameter>,
    pub result: Shape,
    /// Only the entry has any.
    pub pools: Vec<Pool>,
    /// Whether its answer ends with a part for text, as the entry's may.
    pub prints: bool,
}

/// A call, from when it is made until it returns.
pub(super) struct Call {
    pub callee: Rc<Callee>,
    pub arguments: Vec<Value>,
}

pub(super) enum Event {
    Calls(Rc<Call>),
    Returns(Rc<Call>, Value),
}

/// What the caller does, and then what the side does, unless it halts.
pub(super) struct Round {
    pub prompt: Event,
    /// The text before the reply, or before the halt.
    pub printed: String,
    pub reply: Option<Event>,
}

pub(super) struct Story<'a> {
    pub arguments: Vec<Value>,
    pub rounds: Vec<Round>,
    /// The functions that the side has given the caller, in that order.
    pub handed_over: Vec<Rc<Callee>>,
    pub halt: Option<&'a Halt>,
    /// Whether the text of a run that had not ended was cut short.
    pub prints_more: bool,
}

/// How much of such a text is told past the point at which the sides' texts differ.
const BYTES_PAST_THE_DIFFERENCE: usize = 40;

/// The functions that one party has handed over, by number.
type Functions = HashMap<usize, Rc<Callee>>;

#[derive(Default)]
struct Party {
    functions: Functions,
    /// The other party's calls that it has yet to answer.
    owed: Vec<Rc<Call>>,
}

impl<'a> Story<'a> {
    /// A script is written for the side that finishes it, so the other is followed only until they part.
    pub fn new(boundary: &Boundary, script: &[Move], play: &'a Play, other: &Play) -> Story<'a> {
        let shared = play
            .moves
            .iter()
            .zip(&other.moves)
            .take_while(|(mine, theirs)| mine == theirs)
            .count();
        let is_cut = play.moves.len() > shared && !play.finishes(script) && other.finishes(script);
        let (mut caller, mut side) = (Party::default(), Party::default());
        let entry = Callee {
            number: 0,
            name: String::new(),
            kind: CallKind::Pointer,
            parameters: boundary.parameters.clone(),
            result: boundary.result.clone(),
            pools: boundary.pools.clone(),
            prints: boundary.prints,
        };
        side.functions.insert(0, Rc::new(entry));

        let count = boundary.input_count();
        let arguments = script
            .first()
            .map_or(&[][..], |first| unpack(first.value(), count))
            .to_vec();
        let (mut rounds, mut prints_more) = (Vec::new(), false);
        for (index, prompt) in
            script
                .iter()
                .enumerate()
                .take(if is_cut { shared } else { play.moves.len() })
        {
            // The entry is called again if a static keeps something from the call before.
            let given = matches!(prompt, Move::Call { function: 0, .. })
                .then(|| unpack(prompt.value(), count));
            let Some(prompt) = caller.make(prompt, given, &mut side) else {
                break;
            };
            let reply = play
                .moves
                .get(index + 1)
                .and_then(|reply| side.make(reply, None, &mut caller));
            let mut printed = String::from_utf8_lossy(play.printed(index + 1)).into_owned();
            if reply.is_none() && play.halt == Some(Halt::Unfinished) {
                let pairs = printed.bytes().zip(other.printed(index + 1));
                let common = pairs.take_while(|(mine, theirs)| mine == *theirs).count();
                // Two sides that are still printing the same have no difference to show.
                let differs = other.halt != Some(Halt::Unfinished)
                    || common < printed.len().min(other.printed(index + 1).len());
                let end = printed.floor_char_boundary(
                    BYTES_PAST_THE_DIFFERENCE + if differs { common } else { 0 },
                );
                prints_more = end < printed.len();
                printed.truncate(end);
            }
            rounds.push(Round {
                prompt,
                printed,
                reply,
            });
        }
        let mut handed_over: Vec<_> = side
            .functions
            .into_values()
            .filter(|it| it.number > 0)
            .collect();
        handed_over.sort_by_key(|it| it.number);
        Story {
            arguments,
            handed_over,
            rounds,
            halt: if is_cut { None } else { play.halt.as_ref() },
            prints_more,
        }
    }

    /// What the side printed in its last round.
    pub fn last_text(&self) -> &str {
        self.rounds.last().map_or("", |round| &round.printed)
    }

    pub fn ends_in_call(&self) -> bool {
        let last = self.rounds.last().and_then(|round| round.reply.as_ref());
        matches!(last, Some(Event::Calls(_))) && !self.ends_by_leaving_memory()
    }
}

/// An event, told with the text that came before it.
pub fn after_text(printed: &str, event: String) -> String {
    if printed.is_empty() {
        event
    } else if event.starts_with("returns") {
        format!("{event} and prints {printed:?}")
    } else {
        format!("prints {printed:?}, then {event}")
    }
}

impl Party {
    fn make(&mut self, made: &Move, given: Option<&[Value]>, other: &mut Party) -> Option<Event> {
        match made {
            Move::Call { function, argument } => {
                let callee = other.functions.get(function)?.clone();
                let arguments = given
                    .unwrap_or_else(|| unpack(argument, callee.parameters.len()))
                    .to_vec();
                for (parameter, value) in callee.parameters.iter().zip(&arguments) {
                    self.hand_over(&parameter.shape, value, parameter.name.clone());
                }
                let call = Rc::new(Call { callee, arguments });
                other.owed.push(call.clone());
                Some(Event::Calls(call))
            }
            Move::Return(value) => {
                let call = self.owed.pop()?;
                let is_entry = call.callee.name.is_empty();
                let name = if is_entry || !call.callee.result.holds_function() {
                    "result".to_owned()
                } else {
                    call.text(Length::Full)
                };
                self.hand_over(&call.callee.result, call.parts(value).first()?, name);
                Some(Event::Returns(call, value.clone()))
            }
        }
    }

    /// Names each function in a value after the way to it.
    fn hand_over(&mut self, shape: &Shape, value: &Value, name: String) {
        match (shape, value) {
            (Shape::Function(function), Value::Function(number)) => {
                let callee = Callee::new(*number, name, function);
                self.functions.insert(*number, Rc::new(callee));
            }
            (Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. }, _) => {
                self.hand_over(inner, value, name);
            }
            (Shape::Tuple(parts), _) => {
                for (index, (part, value)) in
                    parts.iter().zip(unpack(value, parts.len())).enumerate()
                {
                    self.hand_over(part, value, format!("{name}.{index}"));
                }
            }
            (Shape::Array(item, _) | Shape::Slice(item), _) => {
                for (index, value) in items(shape, value).iter().enumerate() {
                    self.hand_over(item, value, format!("{name}[{index}]"));
                }
            }
            (Shape::Data(data), _) => {
                let Some((variant, values)) = variant(data, value) else {
                    return;
                };
                for ((field, shape), value) in variant.fields.iter().zip(values) {
                    self.hand_over(shape, value, format!("{name}.{field}"));
                }
            }
            _ => {}
        }
    }
}

impl Callee {
    pub fn new(number: usize, name: String, function: &FunctionShape) -> Callee {
        let parameter = |(index, shape): (usize, &Shape)| Parameter {
            name: format!("arg{index}"),
            shape: shape.clone(),
            written: shape.is_written(),
        };
        let parameters = function
            .parameters
            .iter()
            .enumerate()
            .map(parameter)
            .collect();
        Callee {
            number,
            name,
            kind: function.kind,
            parameters,
            result: function.result.clone(),
            pools: Vec::new(),
            prints: false,
        }
    }

    pub fn written(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| parameter.written)
    }

    /// Says how a call ends, given the text of its result and of each written parameter.
    pub fn ending(&self, verb: &str, result: String, finals: Vec<String>) -> String {
        let left = self
            .written()
            .zip(finals)
            .map(|(parameter, text)| format!("{} = {text}", parameter.name));
        let left = left.collect::<Vec<_>>().join(", ");
        match &self.result {
            _ if left.is_empty() => format!("{verb} {result}"),
            Shape::Tuple(parts) if parts.is_empty() => format!("{verb} with {left}"),
            _ => format!("{verb} {result} with {left}"),
        }
    }
}

impl Call {
    pub fn text(&self, length: Length) -> String {
        let arguments = self
            .given()
            .arguments(&self.callee.parameters, &self.arguments, length);
        format!("{}({})", self.callee.name, arguments.join(", "))
    }

    pub fn given(&self) -> Given {
        Given::new(&self.callee.parameters, &self.callee.pools, &self.arguments)
    }

    /// The result, and the final value of each written parameter.
    pub fn parts<'v>(&self, value: &'v Value) -> &'v [Value] {
        self.split(value).0
    }

    /// Those, and what follows them.
    fn split<'v>(&self, value: &'v Value) -> (&'v [Value], &'v [Value]) {
        let count = 1 + self.callee.written().count();
        let more = self.callee.pools.len() + usize::from(self.callee.prints);
        let all = unpack(value, count + more);
        all.split_at(count.min(all.len()))
    }
}

/// What a `&mut` points to, or else the shape itself.
pub(super) fn pointee(shape: &Shape) -> &Shape {
    if let Shape::Mut(inner) = shape {
        inner
    } else {
        shape
    }
}
