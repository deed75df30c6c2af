//! One side's moves against a script, with each function's name and Rust signature.

use std::collections::HashMap;
use std::rc::Rc;

use bils::run::{Halt, Play};
use bils::{Move, Value};
use mapping::{Boundary, FunctionShape, Parameter, Shape};

use super::foreign::{Sight, is_c, sights};
use super::layout::{items, text_of, unpack, variant};
use super::place::returned_place;
use super::text::show;

/// A function that one party has handed to the other.
pub(super) struct Callee {
    /// The number that its owner gave it.
    pub number: usize,
    pub name: String,
    /// Whether the name is an expression for it, in terms of the entry function's `result`.
    pub is_reachable: bool,
    pub parameters: Vec<Parameter>,
    pub result: Shape,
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
pub(super) struct Turn {
    pub prompt: Event,
    pub reply: Option<Event>,
}

pub(super) struct Story<'a> {
    pub arguments: Vec<Value>,
    pub turns: Vec<Turn>,
    pub halt: Option<&'a Halt>,
    pub prints: bool,
}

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
        let is_cut =
            play.moves.len() > shared && !finishes(script, play) && finishes(script, other);
        let (mut caller, mut side) = (Party::default(), Party::default());
        let entry = Callee {
            number: 0,
            name: String::new(),
            is_reachable: true,
            parameters: boundary.parameters.clone(),
            result: boundary.result.clone(),
        };
        side.functions.insert(0, Rc::new(entry));

        let count = boundary.parameters.len() + usize::from(boundary.spare_input);
        let arguments = script
            .first()
            .map_or(&[][..], |first| unpack(first.value(), count))
            .to_vec();
        let mut turns = Vec::new();
        for (index, prompt) in
            script
                .iter()
                .enumerate()
                .take(if is_cut { shared } else { play.moves.len() })
        {
            let given = (index == 0).then_some(arguments.as_slice());
            let Some(prompt) = caller.make(prompt, given, &mut side, false) else {
                break;
            };
            let reply = play
                .moves
                .get(index + 1)
                .and_then(|reply| side.make(reply, None, &mut caller, boundary.prints));
            turns.push(Turn { prompt, reply });
        }
        Story {
            arguments,
            turns,
            halt: play.halt.as_ref().filter(|_| !is_cut),
            prints: boundary.prints,
        }
    }

    pub fn ends_in_call(&self) -> bool {
        matches!(
            self.turns.last(),
            Some(Turn {
                reply: Some(Event::Calls(_)),
                ..
            })
        )
    }

    /// What the caller does after it has called the entry function.
    pub fn callers_moves(&self) -> Vec<String> {
        let (mut moves, mut called) = (Vec::new(), String::new());
        for (index, (turn, sight)) in self.turns.iter().zip(sights(self)).enumerate() {
            match &turn.prompt {
                Event::Calls(call) if index > 0 => moves.push(format!("call {}", call.text())),
                Event::Returns(call, value) if !is_c(call) => {
                    moves.push(format!(
                        "{} {}",
                        call.text(),
                        call.ending("answers", value, false)
                    ));
                }
                _ => {}
            }
            match sight {
                Some(sight) if sight.is_answer() => {
                    moves.extend(sight.text().map(|text| format!("{called} {text}")))
                }
                Some(sight) => called = sight.name,
                None => {}
            }
        }
        moves
    }

    pub fn sides_moves(&self) -> Vec<String> {
        let told = |(turn, sight): (&Turn, Option<Sight>)| match turn.reply.as_ref()? {
            Event::Calls(call) if is_c(call) => sight.filter(|sight| !sight.is_answer())?.text(),
            Event::Calls(call) => Some(format!("calls {}", call.text())),
            Event::Returns(call, value) => Some(call.ending("returns", value, self.prints)),
        };
        self.turns
            .iter()
            .zip(sights(self))
            .filter_map(told)
            .collect()
    }
}

fn finishes(script: &[Move], play: &Play) -> bool {
    let returns = script
        .iter()
        .chain(&play.moves)
        .filter(|made| matches!(made, Move::Return(_)))
        .count();
    play.halt.is_none() && returns == script.len() + 1
}

impl Party {
    fn make(
        &mut self,
        made: &Move,
        given: Option<&[Value]>,
        other: &mut Party,
        prints: bool,
    ) -> Option<Event> {
        match made {
            Move::Call { function, argument } => {
                let callee = other.functions.get(function)?.clone();
                let arguments = given
                    .unwrap_or_else(|| unpack(argument, callee.parameters.len()))
                    .to_vec();
                for (parameter, value) in callee.parameters.iter().zip(&arguments) {
                    self.hand_over(&parameter.shape, value, parameter.name.clone(), false);
                }
                let call = Rc::new(Call { callee, arguments });
                other.owed.push(call.clone());
                Some(Event::Calls(call))
            }
            Move::Return(value) => {
                let call = self.owed.pop()?;
                let is_entry = call.callee.name.is_empty();
                let name = if is_entry {
                    "result".to_owned()
                } else {
                    call.text()
                };
                self.hand_over(
                    &call.callee.result,
                    call.parts(value, prints).first()?,
                    name,
                    is_entry,
                );
                Some(Event::Returns(call, value.clone()))
            }
        }
    }

    /// Names each function in a value after the way to it.
    fn hand_over(&mut self, shape: &Shape, value: &Value, name: String, is_reachable: bool) {
        match (shape, value) {
            (Shape::Function(function), Value::Function(number)) => {
                let callee = Callee::new(*number, name, is_reachable, function);
                self.functions.insert(*number, Rc::new(callee));
            }
            (Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. }, _) => {
                self.hand_over(inner, value, name, is_reachable);
            }
            (Shape::Tuple(parts), _) => {
                for (index, (part, value)) in
                    parts.iter().zip(unpack(value, parts.len())).enumerate()
                {
                    self.hand_over(part, value, format!("{name}.{index}"), is_reachable);
                }
            }
            (Shape::Array(item, _) | Shape::Slice(item), _) => {
                for (index, value) in items(shape, value).iter().enumerate() {
                    self.hand_over(item, value, format!("{name}[{index}]"), is_reachable);
                }
            }
            (Shape::Data(data), _) => {
                let Some((variant, values)) = variant(data, value) else {
                    return;
                };
                for ((field, shape), value) in variant.fields.iter().zip(values) {
                    self.hand_over(
                        shape,
                        value,
                        format!("{name}.{field}"),
                        is_reachable && !data.is_enum,
                    );
                }
            }
            _ => {}
        }
    }
}

impl Callee {
    pub fn new(
        number: usize,
        name: String,
        is_reachable: bool,
        function: &FunctionShape,
    ) -> Callee {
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
            is_reachable,
            parameters,
            result: function.result.clone(),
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
    fn text(&self) -> String {
        let arguments = self.callee.parameters.iter().zip(&self.arguments);
        let arguments: Vec<_> = arguments
            .map(|(parameter, value)| show(&parameter.shape, value))
            .collect();
        format!("{}({})", self.callee.name, arguments.join(", "))
    }

    /// The result, the final value of each written parameter, and what was printed.
    pub fn parts<'v>(&self, value: &'v Value, prints: bool) -> &'v [Value] {
        unpack(
            value,
            1 + self.callee.written().count() + usize::from(prints),
        )
    }

    /// Where a returned `&mut` points: a written parameter's position and name, and the way into it.
    pub fn place(&self, value: &Value, prints: bool) -> Option<(usize, &str, String)> {
        let written: Vec<_> = self.callee.written().collect();
        let (index, way) =
            returned_place(&self.callee.result, &written, self.parts(value, prints))?;
        Some((index, &written[index].name, way))
    }

    fn ending(&self, verb: &str, value: &Value, prints: bool) -> String {
        let [result, rest @ ..] = self.parts(value, prints) else {
            return format!("{verb} {value}");
        };
        let finals = self
            .callee
            .written()
            .zip(rest)
            .map(|(parameter, value)| show(pointee(&parameter.shape), value));
        let at = self
            .place(value, prints)
            .map(|(_, name, way)| format!(" at {name}{way}"))
            .unwrap_or_default();
        let ending = self.callee.ending(
            verb,
            show(&self.callee.result, result) + &at,
            finals.collect(),
        );
        match rest.last().filter(|_| prints).map(text_of) {
            Some(printed) if !printed.is_empty() => format!("{ending} and prints {printed:?}"),
            _ => ending,
        }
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
