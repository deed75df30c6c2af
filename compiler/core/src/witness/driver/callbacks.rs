//! The caller's closures: each tells of its call, and answers as the script does.

use std::collections::HashMap;
use std::rc::Rc;

use bils::Value;
use mapping::{FunctionShape, Shape};

use super::Driver;
use crate::witness::foreign::is_real;
use crate::witness::lent;
use crate::witness::printer::{formatted, holes, printer};
use crate::witness::story::{Call, Callee, Event, pointee};
use crate::witness::types::type_text;

impl Driver<'_> {
    /// A closure that captures nothing, so that it also serves as a `fn`.
    pub(super) fn callback(&mut self, number: usize, function: &FunctionShape) -> String {
        let story = self.story;
        let calls = story.rounds.iter().filter_map(|round| match &round.reply {
            Some(Event::Calls(call)) if is_real(call) => Some(call),
            _ => None,
        });
        let mut answers = HashMap::new();
        for round in &story.rounds {
            if let Event::Returns(call, value) = &round.prompt {
                answers.insert(Rc::as_ptr(call), value);
            }
        }
        // Calls in a row that get the same answer share an arm.
        let (mut name, mut runs) = (
            "a callback".to_owned(),
            Vec::<(usize, usize, String)>::new(),
        );
        for (count, call) in calls
            .enumerate()
            .filter(|(_, call)| call.callee.number == number)
        {
            name.clone_from(&call.callee.name);
            let Some(value) = answers.get(&Rc::as_ptr(call)) else {
                continue;
            };
            let answer = self.answer(call, value);
            match runs.last_mut() {
                Some((_, last, same)) if *last + 1 == count && *same == answer => *last = count,
                _ => runs.push((count, count, answer)),
            }
        }
        let arm = |(first, last, answer): (usize, usize, String)| match last - first {
            0 => format!("{first} => {answer}, "),
            _ => format!("{first}..={last} => {answer}, "),
        };
        let arms: String = runs.into_iter().map(arm).collect();
        let parameters = Callee::new(number, String::new(), function).parameters;
        let shown = parameters
            .iter()
            .map(|it| printer(self.side, &it.shape, &it.name))
            .collect();
        let told = formatted(
            &format!("calls {name}({})", holes(parameters.len()).join(", ")),
            shown,
        );
        let (lists, noted) = lent::lists(number, function, self.side);
        self.lines.extend(lists);
        let declared = |it: &mapping::Parameter| {
            format!(
                "{}: {}",
                it.name,
                lent::parameter_type(&it.shape, self.side)
            )
        };
        format!(
            "|{}| -> {} {{\n    crate::tell({told});\n    {noted}match crate::begin_callback() {{ {arms}_ => crate::stop() }}\n}}",
            parameters
                .iter()
                .map(declared)
                .collect::<Vec<_>>()
                .join(", "),
            type_text(&function.result, self.side),
        )
    }

    fn answer(&mut self, call: &Call, value: &Value) -> String {
        let [result, finals @ ..] = call.parts(value) else {
            return "crate::stop()".to_owned();
        };
        let mut writes = String::new();
        for (parameter, value) in call.callee.written().zip(finals) {
            let contents = self.expression(pointee(&parameter.shape), value, None);
            let name = &parameter.name;
            writes += &match pointee(&parameter.shape) {
                Shape::Slice(_) => format!("{name}.swap_with_slice(vec!{contents}.leak()); "),
                Shape::Str => {
                    format!("{name}.as_bytes_mut().copy_from_slice({contents}.as_bytes()); ")
                }
                _ => format!("std::ptr::write({name}, {contents}); "),
            };
        }
        let result = self.expression(&call.callee.result, result, None);
        if writes.is_empty() {
            result
        } else {
            format!("{{ {writes}{result} }}")
        }
    }
}
