//! Rust statements that act out a script against one side.
//!
//! They stand in that side's module and use three functions of the crate: `tell` for each of the side's
//! moves, `callbacks_so_far`, which counts each call, and `stop`, for where the script has no answer.

use api::Side;
use bils::Value;
use front::C_PARAMETER;
use mapping::{FunctionShape, Shape};

use super::Context;
use super::foreign::{is_c, stubs};
use super::printer::{HOLE, formatted, holes, printer};
use super::program::foreign_names;
use super::story::{Call, Callee, Event, Story, pointee};
use super::text::{Writer, is_std, show_with, tuple, type_path};

/// There is no driver for a caller that calls back into the side while it waits for an answer.
pub(super) fn driver(context: &Context, side: Side, story: &Story) -> Option<Vec<String>> {
    let mut driver = Driver {
        context,
        side,
        story,
        lines: Vec::new(),
        last_look: None,
        places: 0,
        is_complete: true,
    };
    if context
        .boundary
        .parameters
        .last()
        .is_some_and(|last| last.name == C_PARAMETER)
    {
        (driver.lines, driver.last_look) =
            stubs(story, side, &foreign_names(&context.sources[side].text));
    }
    let mut is_waiting = false;
    for (index, turn) in story.turns.iter().enumerate() {
        match &turn.prompt {
            Event::Calls(call) if index == 0 => {
                driver.call(
                    call,
                    &format!("self::{}", context.entries[side as usize].as_ref()?),
                    "result",
                );
            }
            Event::Calls(call) if call.callee.is_reachable && !is_waiting => {
                driver.call(call, &format!("({})", call.callee.name), "answer");
            }
            Event::Calls(_) => return None,
            Event::Returns(..) => {}
        }
        is_waiting = matches!(turn.reply, Some(Event::Calls(_)));
    }
    driver.is_complete.then_some(driver.lines)
}

struct Driver<'a> {
    context: &'a Context<'a>,
    side: Side,
    story: &'a Story<'a>,
    lines: Vec<String>,
    /// Tells what the entry function has left in C's memory.
    last_look: Option<String>,
    places: usize,
    is_complete: bool,
}

impl Driver<'_> {
    fn call(&mut self, call: &Call, function: &str, result: &str) {
        let (mut arguments, mut finals, mut targets) = (Vec::new(), Vec::new(), Vec::new());
        for (parameter, value) in call
            .callee
            .parameters
            .iter()
            .zip(&call.arguments)
            .filter(|(it, _)| it.name != C_PARAMETER)
        {
            let mut places = Vec::new();
            arguments.push(self.argument(&parameter.shape, value, &mut places));
            if parameter.written {
                targets.push(places.first().cloned().unwrap_or_default());
                finals.push(self.final_text(&parameter.shape, value, places));
            }
        }
        let mut made = format!("{function}({})", arguments.join(", "));
        if self.context.sources[self.side].text.contains("unsafe") {
            made = format!("unsafe {{ {made} }}");
        }
        let shown = printer(self.side, &call.callee.result, result);
        self.lines.push(format!("let mut {result} = {made};"));
        self.lines.extend(self.last_look.take());
        if finals.is_empty() {
            let told = formatted(
                &call.callee.ending("returns", HOLE.to_owned(), Vec::new()),
                vec![shown],
            );
            return self.lines.push(format!("crate::tell({told});"));
        }
        let template = call
            .callee
            .ending("returns", HOLE.to_owned(), holes(finals.len()));
        if template.matches(HOLE).count() > finals.len() {
            // The result may borrow from the places, so it is written first.
            self.lines.push(format!("let shown = {shown};"));
            finals.insert(0, self.with_place(call, result, &targets));
        }
        self.lines
            .push(format!("crate::tell({});", formatted(&template, finals)));
    }

    /// The text of the result, which names the story's place if the `&mut` has its address.
    fn with_place(&mut self, call: &Call, result: &str, targets: &[String]) -> String {
        let place = self.story.turns.iter().find_map(|turn| match &turn.reply {
            Some(Event::Returns(ended, value)) if std::ptr::eq(&**ended, call) => {
                call.place(value, self.story.prints)
            }
            _ => None,
        });
        let Some((index, name, way)) = place else {
            return "shown".to_owned();
        };
        let held = if matches!(call.callee.result, Shape::Place(_)) {
            format!("Some({result})")
        } else {
            result.to_owned()
        };
        self.lines.push(format!(
            "let address = {held}.map(|place| place as *mut _ as *const u8);"
        ));
        let is_there = format!(
            "address == Some(&(*{}){way} as *const _ as *const u8)",
            targets[index]
        );
        format!("shown + if {is_there} {{ \" at {name}{way}\" }} else {{ \" elsewhere\" }}")
    }

    fn argument(&mut self, shape: &Shape, value: &Value, places: &mut Vec<String>) -> String {
        let text = self.expression(shape, value, Some(places));
        let ty = type_text(shape, self.side);
        if self.context.boundary.samples.is_empty()
            || ty == "_"
            || matches!(shape, Shape::Int(_) | Shape::Mut(_))
        {
            return text;
        }
        self.places += 1;
        self.lines
            .push(format!("let sample{}: {ty} = {text};", self.places));
        format!("sample{}", self.places)
    }

    /// Each outermost `&mut` gets a variable, whose name goes into `places`.
    fn expression(
        &mut self,
        shape: &Shape,
        value: &Value,
        mut places: Option<&mut Vec<String>>,
    ) -> String {
        let side = Some(self.side);
        let is_generic = !self.context.boundary.samples.is_empty();
        let is_flat =
            |slice: &Shape| matches!(slice, Shape::Slice(item) if matches!(**item, Shape::Int(_)));
        let argument = Some(shape)
            .filter(|it| places.is_some() && matches!(it, Shape::Ref(slice) if is_flat(slice)));
        let special = &mut |shape: &Shape, value: &Value| match (shape, value) {
            (Shape::Int(width), _) if is_generic => Some(format!("{value}{}", width.name)),
            (Shape::Function(function), Value::Function(number)) => {
                Some(self.callback(*number, function))
            }
            // Only a whole argument of numbers is sure to be made a slice unasked, and to live long enough.
            (Shape::Ref(inner), _)
                if matches!(**inner, Shape::Slice(_))
                    && !argument.is_some_and(|it| std::ptr::eq(it, shape)) =>
            {
                Some(format!(
                    "&*vec!{}.leak()",
                    self.expression(inner, value, None)
                ))
            }
            (Shape::Mut(inner), _) if !matches!(**inner, Shape::Function(_)) => {
                let contents = self.expression(inner, value, None);
                let contents = if matches!(**inner, Shape::Str) {
                    format!("String::from({contents})")
                } else {
                    contents
                };
                let Some(places) = &mut places else {
                    return Some(format!("&mut {contents}"));
                };
                self.places += 1;
                let name = format!("place{}", self.places);
                self.lines.push(format!(
                    "let {name}: {} = &mut {contents};",
                    type_text(shape, self.side)
                ));
                places.push(name.clone());
                Some(format!("&mut *{name}"))
            }
            _ => None,
        };
        Writer::new(side, special).write(shape, value)
    }

    /// Code that writes an argument with what its places hold now.
    fn final_text(&self, shape: &Shape, value: &Value, places: Vec<String>) -> String {
        let (mut places, mut parts) = (places.into_iter(), Vec::new());
        let prefix = if matches!(shape, Shape::Mut(_)) {
            ""
        } else {
            "&mut "
        };
        let template = show_with(shape, value, &mut |shape, _| match shape {
            Shape::Mut(inner) if !matches!(**inner, Shape::Function(_)) => {
                parts.push(printer(self.side, inner, &format!("(*{})", places.next()?)));
                Some(format!("{prefix}{HOLE}"))
            }
            _ => None,
        });
        formatted(&template, parts)
    }

    /// A closure that captures nothing, so that it also serves as a `fn`.
    fn callback(&mut self, number: usize, function: &FunctionShape) -> String {
        let story = self.story;
        let calls = story
            .turns
            .iter()
            .enumerate()
            .filter_map(|(index, turn)| match &turn.reply {
                Some(Event::Calls(call)) if !is_c(call) => Some((call, story.turns.get(index + 1))),
                _ => None,
            });
        let (mut name, mut arms) = ("a callback".to_owned(), String::new());
        for (count, (call, next)) in calls
            .enumerate()
            .filter(|(_, (call, _))| call.callee.number == number)
        {
            name.clone_from(&call.callee.name);
            if let Some(Event::Returns(_, value)) = next.map(|turn| &turn.prompt) {
                arms += &format!("{count} => {}, ", self.answer(call, value));
            }
        }
        let parameters = Callee::new(number, String::new(), false, function).parameters;
        let shown = parameters
            .iter()
            .map(|it| printer(self.side, &it.shape, &it.name))
            .collect();
        let told = formatted(
            &format!("calls {name}({})", holes(parameters.len()).join(", ")),
            shown,
        );
        let declared =
            |it: &mapping::Parameter| format!("{}: {}", it.name, type_text(&it.shape, self.side));
        format!(
            "|{}| -> {} {{\n    crate::tell({told});\n    match crate::callbacks_so_far() {{ {arms}_ => crate::stop() }}\n}}",
            parameters
                .iter()
                .map(declared)
                .collect::<Vec<_>>()
                .join(", "),
            type_text(&function.result, self.side),
        )
    }

    fn answer(&mut self, call: &Call, value: &Value) -> String {
        let [result, finals @ ..] = call.parts(value, false) else {
            return "crate::stop()".to_owned();
        };
        let mut writes = String::new();
        for (parameter, value) in call.callee.written().zip(finals) {
            let contents = self.expression(pointee(&parameter.shape), value, None);
            writes += &match (&parameter.shape, pointee(&parameter.shape)) {
                (Shape::Mut(_), Shape::Slice(_)) => {
                    format!("{}.swap_with_slice(&mut {contents}); ", parameter.name)
                }
                (Shape::Mut(_), _) => format!("*{} = {contents}; ", parameter.name),
                _ => {
                    self.is_complete = false;
                    String::new()
                }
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

/// The type, with `_` for each part that has no name or that its constructor makes clear.
pub fn type_text(shape: &Shape, side: Side) -> String {
    let each = |shapes: &[Shape]| {
        shapes
            .iter()
            .map(|shape| type_text(shape, side))
            .collect::<Vec<_>>()
    };
    let applied = |path: &str, arguments: &[Shape]| match each(arguments).join(", ") {
        arguments if arguments.is_empty() => type_path(path, Some(side)),
        arguments => format!("{}<{arguments}>", type_path(path, Some(side))),
    };
    match shape {
        Shape::Int(width) => width.name.to_owned(),
        Shape::Bool => "bool".to_owned(),
        Shape::Char => "char".to_owned(),
        Shape::Str => "str".to_owned(),
        Shape::Tuple(parts) => tuple(each(parts)),
        Shape::Array(item, length) => format!("[{}; {length}]", type_text(item, side)),
        Shape::Slice(item) => format!("[{}]", type_text(item, side)),
        Shape::Ref(inner) | Shape::Mut(inner) | Shape::Std { inner, .. }
            if matches!(**inner, Shape::Function(_)) =>
        {
            "_".to_owned()
        }
        Shape::Ref(inner) => format!("&{}", type_text(inner, side)),
        Shape::Mut(inner) | Shape::Place(inner) => format!("&mut {}", type_text(inner, side)),
        Shape::Std {
            path, arguments, ..
        } => applied(path, arguments),
        Shape::Data(data) if is_std(&data.paths[0]) => applied(&data.paths[0], &data.arguments),
        Shape::Data(_)
        | Shape::Nodes(_)
        | Shape::Child
        | Shape::Function(_)
        | Shape::Never
        | Shape::Opaque(_) => "_".to_owned(),
    }
}
