//! Rust statements that act out a script against one side.
//!
//! They stand in an unsafe function in a child of that side's module, and use these functions of the
//! crate: `tell` for each of the side's moves, `begin_callback`, which numbers each call, `within_callback`,
//! for what the caller does before it answers one, and `stop`, for where the script has no answer.
//!
//! What a reference points to is leaked. So it lives as long as any signature can ask, and no
//! destructor runs that the side did not call.

mod callbacks;

use api::Side;
use bils::Value;
use front::{C_PARAMETER, CallKind, LangType};
use mapping::{Boundary, Shape, StdKind};

use super::foreign::{is_real, stubs};
use super::parts::{Part, is_callable};
use super::place::{location_text, returned_pointers};
use super::printer::{Printer, formatted, holes};
use super::shared::Given;
use super::source::SideModule;
use super::story::{Call, Event, Story};
use super::text::{HOLE, Length, Writer, is_bare_path, show_with};
use super::types::type_text;
use super::{Context, brief, graph, handles, lent};

pub(super) fn driver(
    context: &Context,
    side: Side,
    module: &SideModule,
    story: &Story,
) -> Vec<String> {
    let mut driver = Driver::new(context, side, module, story);
    if context
        .boundary
        .parameters
        .iter()
        .any(|it| it.name == C_PARAMETER)
    {
        (driver.lines, driver.last_look) = stubs(story, module);
    }
    let Boundary {
        parameters,
        result,
        pools,
        ..
    } = context.boundary;
    let shapes = parameters.iter().map(|it| &it.shape).chain([result]);
    if shapes
        .chain(pools.iter().map(|it| &it.target))
        .any(has_cell)
    {
        driver.lines.push(handles::SUPPORT.to_owned());
    }
    for number in driver.called.clone() {
        driver.lines.push(format!(
            "let closure{number} = std::cell::Cell::new(std::ptr::null_mut());"
        ));
    }
    driver.calls();
    driver.lines
}

fn has_cell(shape: &Shape) -> bool {
    shape.any(&|part| match part {
        Shape::Function(it) => it.parameters.iter().chain([&it.result]).any(has_cell),
        _ => part.is_cell(),
    })
}

/// The numbers of the side's functions that the caller calls, but for the entry.
fn called_closures(story: &Story) -> Vec<usize> {
    let mut numbers = Vec::new();
    for round in story.rounds.iter().skip(1) {
        if let Event::Calls(call) = &round.prompt
            && call.callee.number != 0
            && !numbers.contains(&call.callee.number)
            && lent::closure(story, call.callee.number).is_none()
        {
            numbers.push(call.callee.number);
        }
    }
    numbers
}

pub(super) struct Driver<'a> {
    context: &'a Context<'a>,
    side: Side,
    module: &'a SideModule,
    story: &'a Story<'a>,
    pub lines: Vec<String>,
    /// Tells what the entry function has left in C's memory.
    last_look: Option<String>,
    places: usize,
    /// As [`called_closures`].
    called: Vec<usize>,
    next_round: usize,
    /// How many callbacks the side has made by that round.
    callbacks: usize,
}

impl<'a> Driver<'a> {
    pub fn new(context: &'a Context, side: Side, module: &'a SideModule, story: &'a Story) -> Self {
        Driver {
            context,
            side,
            module,
            story,
            lines: Vec::new(),
            last_look: None,
            places: 0,
            called: called_closures(story),
            next_round: 0,
            callbacks: 0,
        }
    }

    /// Makes the caller's calls, up to its next answer.
    fn calls(&mut self) {
        let mut blocks = Vec::new();
        let before = std::mem::take(&mut self.lines);
        while let Some(round) = self.story.rounds.get(self.next_round)
            && let Event::Calls(call) = &round.prompt
        {
            let is_entry = call.callee.number == 0;
            let last_look = self.last_look.take();
            let returned = self.follow_call();
            let number = call.callee.number;
            let function = match call.callee.kind {
                _ if is_entry => self.module.entry.clone(),
                _ if !self.called.contains(&number)
                    && let Some(closure) = lent::closure(self.story, number) =>
                {
                    closure
                }
                CallKind::FnOnce => format!("closure{number}.get().read()"),
                _ => format!("(*closure{number}.get())"),
            };
            let bind = |given: &[String]| format!("let result = {function}({});", given.join(", "));
            let told = self.call(call, &bind, returned, last_look);
            self.lines.push(format!("crate::tell({told});"));
            if let Some(result) = returned.and_then(|answer| call.parts(answer).first()) {
                self.keep_closures(call, result);
            }
            blocks.push(std::mem::take(&mut self.lines));
        }
        self.lines = before;
        self.lines.extend(brief::statements(&blocks));
    }

    /// Passes the rounds of one call, and gives its answer if the story goes that far. What the caller
    /// does within callbacks is set up on the way, since it must be ready before the call is made.
    fn follow_call(&mut self) -> Option<&'a Value> {
        let mut number = 0;
        while let Some(round) = self.story.rounds.get(self.next_round) {
            self.next_round += 1;
            match round.reply.as_ref()? {
                Event::Returns(_, value) => return Some(value),
                Event::Calls(callback) if is_real(callback) => {
                    number = self.callbacks;
                    self.callbacks += 1;
                }
                // It is a part of the latest call to C.
                Event::Calls(_) => {}
            }
            let name = format!("interlude{}", self.next_round);
            let outer = std::mem::take(&mut self.lines);
            self.calls();
            let inner = std::mem::replace(&mut self.lines, outer);
            if !inner.is_empty() {
                let body = inner.join("\n").replace('\n', "\n    ");
                self.lines
                    .push(format!("let {name} = || {{\n    {body}\n}};"));
                self.lines
                    .push(format!("crate::within_callback({number}, &{name});"));
            }
        }
        None
    }

    /// Notes where the closures in a call's result are, for the calls that follow.
    fn keep_closures(&mut self, call: &Call, result: &Value) {
        let whole = Part::new(&call.callee.result, result, "(*result)");
        let mut closures = Vec::new();
        for Part { value, place, .. } in whole.find(self.side, &is_callable) {
            if let Value::Function(number) = value
                && self.called.contains(number)
            {
                closures.push(format!(
                    "closure{number}.set(std::ptr::from_ref(&{place}).cast_mut());"
                ));
            }
        }
        if !closures.is_empty() {
            self.lines
                .push("let result = Box::leak(Box::new(result));".to_owned());
            self.lines.extend(closures);
        }
    }

    /// `bind` makes the statement that defines `result` from the arguments. Gives code for the text that tells it.
    pub fn call(
        &mut self,
        call: &Call,
        bind: &dyn Fn(&[String]) -> String,
        answer: Option<&Value>,
        last_look: Option<String>,
    ) -> String {
        let (mut arguments, mut finals, mut targets) = (Vec::new(), Vec::new(), Vec::new());
        let given = call.given();
        self.build_shared(&given);
        for (position, (parameter, value)) in call
            .callee
            .parameters
            .iter()
            .zip(&call.arguments)
            .filter(|(it, _)| it.name != C_PARAMETER)
            .enumerate()
        {
            let mut places = Vec::new();
            let needs_type = self.needs_type(call, &parameter.shape);
            let mut argument = self.argument(&parameter.shape, value, needs_type, &mut places);
            if call.callee.number == 0 && self.takes_pointer_at(position) {
                argument += if parameter.written {
                    ".map_or(std::ptr::null_mut(), std::ptr::from_mut)"
                } else {
                    ".map_or(std::ptr::null(), std::ptr::from_ref)"
                };
            }
            arguments.push(argument);
            if parameter.written {
                targets.extend_from_slice(&places);
                finals.push(self.final_text(&parameter.shape, value, places));
            }
        }
        let shown = Printer::new(self.side, &given.pools).print(&call.callee.result, "result");
        self.lines.extend(handles::keep(&given));
        self.lines.push(bind(&arguments));
        self.lines.extend(last_look);
        let template = call
            .callee
            .ending("returns", HOLE.to_owned(), holes(finals.len()));
        if template.matches(HOLE).count() > finals.len() {
            let location = answer.map(|answer| self.location(call, answer, &targets));
            finals.insert(0, shown + &location.unwrap_or_default());
        }
        if given.pools.is_empty() {
            return formatted(&template, finals);
        }
        finals.push(handles::leaving(self.side, &given));
        formatted(&(template + HOLE), finals)
    }

    fn takes_pointer_at(&self, position: usize) -> bool {
        let boundaries = [self.context.boundary, self.context.right_boundary];
        boundaries[self.side].pointers.contains(&position)
    }

    fn build_shared(&mut self, given: &Given) {
        if given.pools.is_empty() {
            return;
        }
        let lines = handles::build(given, &mut |(pool, index)| {
            let value = &given.entries[pool][index].value;
            self.expression(&given.pools[pool].target, value, None)
        });
        self.lines.extend(lines);
    }

    /// Code that adds the story's places to the result's text, if its `&mut`s have their addresses.
    fn location(&self, call: &Call, answer: &Value, targets: &[String]) -> String {
        let pointers = returned_pointers(self.side, call, answer, targets);
        if pointers.is_empty() {
            return String::new();
        }
        let tests = pointers.iter().map(|it| {
            format!(
                "std::ptr::addr_eq(&*{}, &{})",
                it.reference.place, it.target.place
            )
        });
        format!(
            " + if {} {{ {:?} }} else {{ \" elsewhere\" }}",
            tests.collect::<Vec<_>>().join(" && "),
            location_text(&pointers),
        )
    }

    /// Whether the signature may leave an argument's type open. A closure has a type of its own, so a
    /// generic callback is made a `fn` if it may be absent or have the type of another.
    fn needs_type(&self, call: &Call, shape: &Shape) -> bool {
        if let Shape::Function(_) = shape {
            let ty = type_text(shape, self.side);
            let parameters = call.callee.parameters.iter();
            return parameters
                .filter(|it| type_text(&it.shape, self.side).contains(&ty))
                .count()
                > 1;
        }
        let is_generic = !self.context.boundary.samples.is_empty();
        (is_generic || type_text(shape, self.side).contains("fn("))
            && !matches!(shape, Shape::Int(_) | Shape::Mut(_))
    }

    fn argument(
        &mut self,
        shape: &Shape,
        value: &Value,
        needs_type: bool,
        places: &mut Vec<String>,
    ) -> String {
        let text = self.expression(shape, value, Some(places));
        let ty = type_text(shape, self.side);
        let needs_type = needs_type && ty != "_";
        // A handle must be there before the driver gives up its own.
        if !needs_type && !self.context.boundary.pools.iter().any(|it| it.is_counted) {
            return text;
        }
        self.places += 1;
        let name = format!("argument{}", self.places);
        let ty = if needs_type { &ty } else { "_" };
        self.lines.push(format!("let {name}: {ty} = {text};"));
        name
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
        let is_whole_argument = places.is_some();
        let whole = shape;
        let special = &mut |shape: &Shape, value: &Value| match (shape, value) {
            (Shape::Int(width), _) if is_generic => Some(format!("{value}{}", width.name)),
            (Shape::Function(function), Value::Function(number)) => {
                Some(self.callback(*number, function))
            }
            (Shape::Link(link), _) => {
                let pool = &self.context.boundary.pools[link.pool];
                Some(handles::handle(pool, *link, graph::number(value)))
            }
            // A constant lives for ever, and as a whole argument it is made a slice unasked.
            (Shape::Ref(inner), _)
                if is_literal(inner)
                    && is_whole_argument
                    && std::ptr::eq(whole, shape)
                    && !is_long(inner, value) =>
            {
                None
            }
            (Shape::Ref(inner), _)
                if (!matches!(**inner, Shape::Str) || is_long(inner, value))
                    && !is_callable(inner) =>
            {
                Some(format!("&*{}", self.leaked(inner, value)))
            }
            (Shape::Mut(inner), _) if !is_callable(inner) => {
                let leaked = self.leaked(inner, value);
                let Some(places) = &mut places else {
                    return Some(leaked);
                };
                self.places += 1;
                let name = format!("place{}", self.places);
                let ty = type_text(inner, self.side);
                self.lines
                    .push(format!("let {name}: *mut {ty} = {leaked};"));
                places.push(name.clone());
                Some(format!("&mut *{name}"))
            }
            _ => None,
        };
        Writer::new(side, Length::Brief, special).write(shape, value)
    }

    /// A `&'static mut` to the value.
    fn leaked(&mut self, shape: &Shape, value: &Value) -> String {
        let owner = match shape {
            Shape::Slice(_) => Some(LangType::Vec),
            Shape::Str => Some(LangType::String),
            _ => None,
        };
        if let Some(lang) = owner {
            let owner = Shape::Std {
                kind: StdKind::Container,
                lang,
                path: format!("std::{}", lang.path()),
                arguments: Vec::new(),
                inner: Box::new(shape.clone()),
            };
            return self.expression(&owner, value, None) + ".leak()";
        }
        let contents = self.expression(shape, value, None);
        match shape {
            _ if is_bare_path(shape) => {
                format!("{contents}.to_path_buf().leak()").replacen('*', "", 1)
            }
            _ => format!("Box::leak(Box::new({contents}))"),
        }
    }

    /// Code that writes an argument with what its places hold now.
    fn final_text(&self, shape: &Shape, value: &Value, places: Vec<String>) -> String {
        let (mut places, mut parts) = (places.into_iter(), Vec::new());
        let printer = Printer::new(self.side, &self.context.boundary.pools);
        let prefix = if matches!(shape, Shape::Mut(_)) {
            ""
        } else {
            "&mut "
        };
        let template = show_with(shape, value, Length::Full, &mut |shape, _| match shape {
            Shape::Mut(inner) if !matches!(**inner, Shape::Function(_)) => {
                parts.push(printer.print(inner, &format!("(*{})", places.next()?)));
                Some(format!("{prefix}{HOLE}"))
            }
            _ => None,
        });
        formatted(&template, parts)
    }
}

/// Whether it is a slice or a text whose brief form may be no constant.
fn is_long(shape: &Shape, value: &Value) -> bool {
    matches!((shape, value), (Shape::Slice(_) | Shape::Str, Value::List(items)) if items.len() > brief::SHORT)
}

/// Whether it is written with literals and square brackets alone.
fn is_literal(shape: &Shape) -> bool {
    match shape {
        Shape::Int(_) | Shape::Float(_) | Shape::Bool | Shape::Char => true,
        Shape::Array(item, _) | Shape::Slice(item) => is_literal(item),
        _ => false,
    }
}
