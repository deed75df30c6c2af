//! A story in words: what the caller does, and what the side does in answer.

use api::Side;
use bils::Value;

use super::{Call, Event, Story, after_text, pointee};
use crate::witness::foreign::{is_c, observations};
use crate::witness::layout::text_of;
use crate::witness::place::{location_text, returned_pointers};
use crate::witness::text::Length;

impl Story<'_> {
    /// Whether it ends just before the entry's return, where C is shown what is left in its memory.
    pub(super) fn ends_by_leaving_memory(&self) -> bool {
        matches!(observations(self).last(), Some(Some(observation)) if observation.is_last())
    }

    /// What the caller does after it has called the entry function.
    pub fn callers_moves(&self) -> Vec<String> {
        let (mut moves, mut called) = (Vec::new(), String::new());
        for (index, (round, observation)) in self.rounds.iter().zip(observations(self)).enumerate()
        {
            match &round.prompt {
                Event::Calls(call) if index > 0 && call.callee.number == 0 => {
                    moves.push(format!("call it again with {}", call.text(Length::Brief)))
                }
                Event::Calls(call) if index > 0 => {
                    moves.push(format!("call {}", call.text(Length::Brief)))
                }
                Event::Returns(call, value) if !is_c(call) => {
                    moves.push(format!(
                        "{} {}",
                        call.text(Length::Brief),
                        call.ending("answers", value)
                    ));
                }
                _ => {}
            }
            match observation {
                Some(observation) if observation.is_answer() => {
                    moves.extend(observation.text().map(|text| format!("{called} {text}")))
                }
                Some(observation) => called = observation.name,
                None => {}
            }
        }
        moves
    }

    /// What the side does, with the text that it prints on the way.
    pub fn sides_moves(&self) -> Vec<String> {
        let (mut moves, mut printed) = (Vec::new(), String::new());
        for (round, observation) in self.rounds.iter().zip(observations(self)) {
            printed += &round.printed;
            let told = match (&round.reply, observation) {
                (None, _) => None,
                (Some(Event::Calls(_)), Some(observation)) if !observation.is_answer() => {
                    observation.text()
                }
                (Some(Event::Calls(call)), _) if is_c(call) => None,
                (Some(Event::Calls(call)), _) => Some(format!("calls {}", call.text(Length::Full))),
                (Some(Event::Returns(call, value)), _) => Some(call.ending("returns", value)),
            };
            if let Some(told) = told {
                moves.push(after_text(&std::mem::take(&mut printed), told));
            }
        }
        if !printed.is_empty() {
            moves.push(format!("prints {printed:?}"));
        }
        if self.ends_by_leaving_memory() {
            moves.push("returns".to_owned());
        }
        moves
    }
}

impl Call {
    pub fn ending(&self, verb: &str, value: &Value) -> String {
        let [result, finals @ ..] = self.parts(value) else {
            return format!("{verb} {value}");
        };
        let given = self.given();
        let mut teller = given.teller(self.split(value).1);
        let at = location_text(&returned_pointers(Side::Left, self, value, &[]));
        let result = teller.show(&self.callee.result, result) + &at;
        let finals = self.callee.written().zip(finals);
        let finals = finals.map(|(parameter, value)| teller.show(pointee(&parameter.shape), value));
        let ending = self.callee.ending(verb, result, finals.collect()) + &teller.leaving();
        after_text(&self.returned_text(value), ending)
    }

    /// The text in an answer. Only a side that is compared with hand-written bils returns its text.
    fn returned_text(&self, value: &Value) -> String {
        match value {
            Value::Tuple(parts) if self.callee.prints => {
                parts.last().map(text_of).unwrap_or_default()
            }
            _ => String::new(),
        }
    }
}
