//! A play against an abstract type's client, as the Rust program that it amounts to.

use std::rc::Rc;

use api::{Outcome, Side, Witness};
use bils::run::Play;
use bils::{Move, Value};
use front::{Fallibility, Input, Output, Passing};
use mapping::{Client, Continuation, Shape, Survivor};

use super::driver::Driver;
use super::layout::{unpack, variant};
use super::source::SideModule;
use super::story::{Call, Event, Story, after_text};
use super::text::{CLOSURE, Length, show_with};
use super::{Context, brief, outcome, program};

/// One use of an operation.
struct Statement<'a> {
    operation: usize,
    call: &'a Rc<Call>,
    /// The variables that hold its operands.
    operands: Vec<String>,
    /// The variable for the value that it may make.
    made: String,
    /// The round in which the operation itself starts to run.
    round: usize,
    /// How many of the client's own callbacks have been made since the statement before.
    callbacks: usize,
    answer: Option<&'a Value>,
}

pub(super) fn tell(
    context: &Context,
    client: &Client,
    script: &[Move],
    plays: [&Play; 2],
) -> Witness {
    let boundaries = [context.boundary, context.right_boundary];
    // One program runs on both sides, so it ends where they part.
    let agrees = |index: &usize| {
        let [left, right] = plays.map(|play| (play.moves.get(*index), play.printed(*index)));
        left.0.is_some() && left == right
    };
    let agreed = (0..).take_while(agrees).count();
    let stories = Side::BOTH.map(|side| {
        let mut story = Story::new(boundaries[side], script, plays[side], plays[side]);
        story.rounds.truncate(agreed);
        if story
            .rounds
            .last()
            .is_some_and(|round| round.reply.is_some())
        {
            story.halt = None;
        }
        story
    });
    let drive = |side: Side, module: &SideModule, story: &Story| {
        driver(context, client, side, module, story)
    };
    let program = program::program(context, &stories, &drive);
    let script = short_program(client, &stories[0], &read(client, &stories[0]).statements);
    let [left, right] = stories;
    let left = ending(context, client, Side::Left, left);
    let right = ending(context, client, Side::Right, right);
    Witness {
        parameters: Vec::new(),
        arguments: Vec::new(),
        script,
        left,
        right,
        program,
    }
}

/// What a side prints and calls on the way, and how its last statement ends.
fn ending(context: &Context, client: &Client, side: Side, mut story: Story) -> Outcome {
    let Reader {
        statements,
        mut unseen,
        ..
    } = read(client, &story);
    let output = statements
        .last()
        .map(|it| &client.signature(Side::Left, it.operation).output);
    let last = story.rounds.len().saturating_sub(1);
    // The closures that the entry gives, or a visit to the value, follow on a value that is made.
    let is_made = unseen.contains(&last) && output.is_some();
    let returns = story.rounds.iter().take(last).enumerate();
    let returns = returns.filter(|(_, round)| matches!(round.reply, Some(Event::Returns(..))));
    unseen.extend(returns.map(|(index, _)| index));
    let printed = if is_made {
        std::mem::take(&mut story.rounds[last].printed)
    } else {
        String::new()
    };
    for index in unseen {
        story.rounds[index].reply = None;
    }
    let mut outcome = outcome(context, side, &story);
    if is_made {
        if !outcome.text.is_empty() {
            outcome.text += ", then ";
        }
        outcome.text += &after_text(&printed, "returns ()".to_owned());
    }
    if let Some((hidden, named)) = output.and_then(words_for_value) {
        outcome.text = outcome.text.replace(hidden, named);
    }
    outcome
}

/// A closure gives `()` in place of a new value. These are the words for that, and what is told instead.
pub(super) fn words_for_value(output: &Output) -> Option<(&'static str, &'static str)> {
    match output {
        Output::Value(Fallibility::Never) => Some(("returns ()", "returns a value")),
        Output::Value(Fallibility::Option) => Some(("returns Some(())", "returns Some(..)")),
        Output::Value(Fallibility::Result(_)) => Some(("returns Ok(())", "returns Ok(..)")),
        _ => None,
    }
}

/// Follows what the client's `state` holds through a story.
fn read<'a, 'c>(client: &'c Client, story: &'a Story) -> Reader<'a, 'c> {
    let mut reader = Reader {
        client,
        story,
        next_round: 0,
        closures: Vec::new(),
        state: String::new(),
        callbacks: 0,
        values_made: 0,
        statements: Vec::new(),
        unseen: Vec::new(),
    };
    reader.calls();
    reader
}

struct Reader<'a, 'c> {
    client: &'c Client,
    story: &'a Story<'a>,
    next_round: usize,
    /// The function for each of [`Client::closures`].
    closures: Vec<Value>,
    /// The variable whose value is in `state`.
    state: String,
    callbacks: usize,
    values_made: usize,
    statements: Vec<Statement<'a>>,
    /// The rounds whose replies are the client's own doing.
    unseen: Vec<usize>,
}

impl<'a> Reader<'a, '_> {
    /// The caller's calls up to its next answer. Nothing if the story ends among them.
    fn calls(&mut self) -> Option<()> {
        while let Event::Calls(call) = &self.story.rounds.get(self.next_round)?.prompt {
            if self.next_round == 0 {
                self.entry(call)?;
                continue;
            }
            let function = Value::Function(call.callee.number);
            let position = self.closures.iter().position(|it| *it == function)?;
            self.operation(self.client.closures()[position], call)?;
        }
        Some(())
    }

    fn entry(&mut self, call: &'a Rc<Call>) -> Option<()> {
        if let Some(index) = self.client.opening() {
            self.state = self.push(index, call, Vec::new());
        }
        let closures = call.parts(self.answer()?).first()?;
        self.unseen.push(self.next_round - 1);
        self.closures = unpack(closures, self.client.closures().len()).to_vec();
        Some(())
    }

    fn operation(&mut self, index: usize, call: &'a Rc<Call>) -> Option<()> {
        let mut operands = Vec::new();
        for position in 0..self.client.signature(Side::Left, index).operands().len() {
            if position > 0 {
                self.callback()?;
            }
            operands.push(self.state.clone());
        }
        let made = self.push(index, call, operands.clone());
        let (statement, continuation) =
            (self.statements.len() - 1, self.client.continuation(index));
        let variable = |survivor: &Survivor| match survivor {
            Survivor::Result => made.clone(),
            Survivor::Operand(position) => operands[*position].clone(),
        };
        if continuation == Continuation::Visit {
            self.state = made.clone();
            self.callback()?;
        }
        self.statements[statement].answer = Some(self.answer()?);
        self.state = match &continuation {
            Continuation::Nothing => return Some(()),
            Continuation::One(only) => variable(only),
            Continuation::Visit => variable(&Survivor::Operand(0)),
            Continuation::Choice(survivors) => {
                let is_kept = |position: &usize| {
                    call.arguments.last() == Some(&Value::Int((*position).into()))
                };
                let kept = (0..survivors.len()).find(is_kept);
                variable(&survivors[kept.unwrap_or(survivors.len() - 1)])
            }
        };
        Some(())
    }

    /// One of the client's own, in which the caller goes on with the program.
    fn callback(&mut self) -> Option<()> {
        self.story.rounds.get(self.next_round)?.reply.as_ref()?;
        self.unseen.push(self.next_round);
        self.next_round += 1;
        self.callbacks += 1;
        self.calls()
    }

    /// Passes the rounds in which an operation calls the caller's functions.
    fn answer(&mut self) -> Option<&'a Value> {
        loop {
            let reply = self.story.rounds.get(self.next_round)?.reply.as_ref()?;
            self.next_round += 1;
            if let Event::Returns(_, value) = reply {
                return Some(value);
            }
        }
    }

    /// Gives the variable for the value that the statement may make.
    fn push(&mut self, operation: usize, call: &'a Rc<Call>, operands: Vec<String>) -> String {
        let mut made = self.client.types[0].variable.clone();
        if self.values_made > 0 {
            made += &(self.values_made + 1).to_string();
        }
        self.values_made += usize::from(self.client.signature(Side::Left, operation).gives_value());
        self.statements.push(Statement {
            operation,
            call,
            operands,
            made: made.clone(),
            round: self.next_round,
            callbacks: std::mem::take(&mut self.callbacks),
            answer: None,
        });
        made
    }
}

impl Statement<'_> {
    /// What the client looks at. `given` are the arguments of its closure, which begin with the plain ones.
    fn expression(
        &self,
        client: &Client,
        side: Side,
        given: &[String],
        write: impl Fn(&[String]) -> String,
    ) -> String {
        let signature = client.signature(side, self.operation);
        let unbox = if client.types[side].is_boxed { "*" } else { "" };
        let (mut given, mut operands) = (given.iter().cloned(), self.operands.iter());
        let mut arguments = Vec::new();
        for input in &signature.inputs {
            arguments.extend(match input {
                Input::Plain { .. } => given.next(),
                Input::Value(passing) => operands.next().map(|name| match passing {
                    Passing::Shared => format!("&{unbox}{name}"),
                    Passing::Mutable => format!("&mut {unbox}{name}"),
                    Passing::Moved => name.clone(),
                }),
            });
        }
        signature
            .output
            .observe(write(&arguments), &given.next().unwrap_or_default())
    }

    /// Whether it could have failed to make a value, and did not.
    fn needs_unwrap(&self, client: &Client) -> bool {
        let output = &client.signature(Side::Left, self.operation).output;
        if !matches!(
            output,
            Output::Value(Fallibility::Option | Fallibility::Result(_))
        ) {
            return false;
        }
        let result = self.answer.and_then(|it| self.call.parts(it).first());
        match (&self.call.callee.result, result) {
            (Shape::Data(data), Some(result)) => {
                variant(data, result).is_some_and(|(it, _)| matches!(&*it.name, "Some" | "Ok"))
            }
            _ => false,
        }
    }
}

/// The statements as a person would write them, each followed by what its callbacks answer.
fn short_program(client: &Client, story: &Story, statements: &[Statement]) -> Vec<String> {
    let mut lines = Vec::new();
    for (position, statement) in statements.iter().enumerate() {
        let call = statement.call;
        let given = call.callee.parameters.iter().zip(&call.arguments);
        let given: Vec<_> = given
            .map(|(it, value)| {
                let text = show_with(&it.shape, value, Length::Brief, &mut |_, _| None);
                text.replace(CLOSURE, &it.name)
            })
            .collect();
        let syntax = &client.types[0].operations[statement.operation].syntax;
        let mut line = statement.expression(client, Side::Left, &given, |it| syntax.short(it));
        let later = &statements[position + 1..];
        let mut uses = later.iter().flat_map(|it| {
            it.operands
                .iter()
                .zip(client.signature(Side::Left, it.operation).operands())
        });
        let is_made_here = client
            .signature(Side::Left, statement.operation)
            .gives_value();
        if is_made_here && uses.clone().any(|(name, _)| *name == statement.made) {
            let is_changed =
                uses.any(|(name, passing)| *name == statement.made && passing == Passing::Mutable);
            let mutable = if is_changed { "mut " } else { "" };
            let unwrap = if statement.needs_unwrap(client) {
                ".unwrap()"
            } else {
                ""
            };
            line = format!("let {mutable}{} = {line}{unwrap}", statement.made);
        }
        let end = later.first().map_or(story.rounds.len(), |it| it.round);
        let mut answers = Vec::new();
        for round in story.rounds.iter().take(end).skip(statement.round + 1) {
            if let Event::Returns(callback, value) = &round.prompt
                && client
                    .signature(Side::Left, statement.operation)
                    .takes_callback()
            {
                answers.push(format!(
                    "{} {}",
                    callback.text(Length::Brief),
                    callback.ending("answers", value)
                ));
            }
        }
        if !answers.is_empty() {
            line += &format!(" /* {} */", answers.join(", "));
        }
        lines.push(line);
    }
    brief::program(&lines)
}

/// The statements as a side's part of the witness' program.
fn driver(
    context: &Context,
    client: &Client,
    side: Side,
    module: &SideModule,
    story: &Story,
) -> Vec<String> {
    let mut driver = Driver::new(context, side, module, story);
    let counts_callbacks =
        (0..client.count()).any(|index| client.signature(Side::Left, index).takes_callback());
    let statements = read(client, story).statements;
    let mut blocks = Vec::new();
    for (position, statement) in statements.iter().enumerate() {
        if counts_callbacks {
            let skip = "crate::begin_callback();".to_owned();
            driver.lines.extend(vec![skip; statement.callbacks]);
        }
        let syntax = &client.types[side].operations[statement.operation].syntax;
        let output = &client.signature(side, statement.operation).output;
        let made = &statement.made;
        let bind = |given: &[String]| {
            let call = statement.expression(client, side, given, |it| syntax.qualified(it));
            match output {
                Output::Value(Fallibility::Never) => {
                    format!("let (mut {made}, result) = ({call}, ());")
                }
                Output::Value(Fallibility::Option) => {
                    format!("let {made} = {call};\nlet result = {made}.as_ref().map(|_| ());")
                }
                Output::Value(Fallibility::Result(_)) => format!(
                    "let ({made}, result) = match {call} {{ Ok(it) => (Some(it), Ok(())), Err(it) => (None, Err(it)) }};"
                ),
                Output::Receiver => format!("let result = {{ {call}; }};"),
                _ => format!("let result = {call};"),
            }
        };
        let mut told = driver.call(statement.call, &bind, None, None);
        if statement.round == 0 {
            told = "\"returns ()\"".to_owned();
        }
        if let Some((hidden, named)) = words_for_value(output) {
            told = format!("({told}).replace({hidden:?}, {named:?})");
        }
        if position + 1 == statements.len() {
            driver.lines.push(format!("crate::tell({told});"));
        }
        if statement.needs_unwrap(client) {
            driver
                .lines
                .push(format!("let mut {made} = {made}.unwrap();"));
        }
        blocks.push(std::mem::take(&mut driver.lines));
    }
    driver.lines = brief::statements(&blocks);
    // No destructor runs that the client did not call.
    driver.lines.push("crate::stop();".to_owned());
    driver.lines
}
