//! What each side computes, as text: its result with all branches merged, and when it stops.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::Host;
use crate::clock::Clock;
use crate::game::{Game, Lists, Opening};
use crate::symbolic::{Action, Ending, Limits, Output, Response, Value, respond};
use crate::term::{FALSE, Term, Terms};

const TURNS: u32 = 4;
const STEPS: u64 = 20_000;
const LIST_LENGTH: usize = 2;
const MAX_DEFINITIONS: usize = 200;
const MAX_MOVES: usize = 8;

/// The work is bounded by its steps, so it needs no clock.
struct Timeless;

impl Host for Timeless {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn timeout(&self) -> Duration {
        Duration::MAX
    }

    fn solve(&self, _: &str, _: Duration) -> Result<String, String> {
        Err("it is not needed".into())
    }
}

pub(crate) fn results(game: &Game, parameters: &[String]) -> [String; 2] {
    let clock = Clock::new(&Timeless);
    let Some(mut opening) = Opening::new(game, &clock) else {
        return [0, 1].map(|_| "(* Only two functions have symbolic results. *)\n".into());
    };
    let mut lists = Lists::sized(vec![LIST_LENGTH; 16]);
    let Some(argument) = opening.argument(&mut lists, &clock) else {
        return [0, 1].map(|_| "never returns\n".into());
    };
    let mut names = FxHashMap::default();
    match (parameters, argument.parts()) {
        ([only], _) => name_parts(&argument, only, &mut names),
        ([_, ..], Some(parts)) => parts
            .iter()
            .zip(parameters)
            .for_each(|(part, name)| name_parts(part, name, &mut names)),
        _ => name_parts(&argument, "x", &mut names),
    }
    let terms = &opening.world.terms;
    names.retain(|term, _| terms.value(*term).is_none());
    let preface = match lists {
        Lists::Sized { used: 1.., .. } => format!("(* For sequences of length {LIST_LENGTH}. *)\n"),
        _ => String::new(),
    };
    let limits = Limits {
        turns: TURNS,
        steps: STEPS,
        ..Limits::default()
    };
    [0, 1].map(|side| {
        let thread = opening.calls[side]
            .as_ref()
            .map(|call| call.with_payload(&argument));
        let response = thread.and_then(|thread| {
            respond(
                &mut opening.world,
                &game.programs[side],
                thread,
                &limits,
                &clock,
            )
            .ok()
        });
        let text = response.map(|response| tell(&opening.world.terms, &response, &names));
        preface.clone() + &text.unwrap_or_else(|| "(* The result is too large to show. *)\n".into())
    })
}

fn name_parts(value: &Value, name: &str, names: &mut FxHashMap<Term, String>) {
    let parts = value
        .parts()
        .or_else(|| value.sequence()?.items())
        .unwrap_or_default();
    parts
        .iter()
        .enumerate()
        .for_each(|(index, part)| name_parts(part, &format!("{name}[{index}]"), names));
    names.extend(value.scalar().map(|term| (term, name.into())));
}

/// Text with a hole for each term, so that the terms can share their definitions.
#[derive(Default)]
struct Draft {
    text: String,
    holes: Vec<Term>,
}

const HOLE: char = '\0';

impl Draft {
    fn term(&mut self, before: &str, term: Term) {
        self.text += before;
        self.text.push(HOLE);
        self.holes.push(term);
    }

    fn output(&mut self, terms: &Terms, before: &str, output: &Output) {
        if let Output(Some(text)) = output {
            self.text += before;
            self.value(terms, &Value::Sequence(text.clone()), 0);
            self.text += "\n";
        }
    }

    fn value(&mut self, terms: &Terms, value: &Value, indent: usize) {
        let (brackets, parts) = match value {
            Value::Scalar(term) => return self.term("", *term),
            Value::Tuple(parts) => (["(", ")"], &parts[..]),
            Value::Sequence(list) => (["[", "]"], list.items().unwrap_or_default()),
            Value::Unit | Value::Void => return self.text += "()",
            _ => return self.text += "a function",
        };
        self.text += brackets[0];
        for part in parts {
            self.text += &format!("\n{:1$}", "", indent + 2);
            self.value(terms, part, indent + 2);
            self.text += ",";
        }
        self.text += &format!("\n{:indent$}{}", "", brackets[1]);
        if let Some(list) = value
            .sequence()
            .filter(|list| terms.small(list.length) != Some(parts.len()))
        {
            self.term(" of length ", list.length);
        }
    }
}

fn tell(terms: &Terms, response: &Response, names: &FxHashMap<Term, String>) -> String {
    let mut draft = Draft::default();
    let endings = [
        ("never returns if ", response.dead),
        ("is undefined if ", response.undefined),
        ("runs on beyond this view if ", response.cut),
    ];
    for (ending, condition) in endings
        .into_iter()
        .filter(|(_, condition)| *condition != FALSE)
    {
        draft.term(ending, condition);
        draft.text += "\n";
    }
    let (ended, moving): (Vec<_>, Vec<_>) = response
        .threads
        .iter()
        .partition(|(_, thread)| thread.ending().is_some());
    for (condition, thread) in ended {
        let ending = match thread.ending() {
            Some(Ending::Diverges) => "runs forever if ",
            _ => "stops if ",
        };
        draft.term(ending, *condition);
        draft.text += "\n";
        draft.output(terms, "by then it has printed ", &thread.output);
    }
    for (condition, thread) in moving.iter().take(MAX_MOVES) {
        if moving.len() > 1 {
            draft.term("if ", *condition);
            draft.text += ":\n";
        }
        draft.output(terms, "prints ", &thread.output);
        draft.text += if let Action::Return(_) = thread.action {
            "returns "
        } else {
            "calls back with "
        };
        draft.value(terms, thread.payload(), 0);
        draft.text += "\n";
    }
    let (definitions, fillings) = terms.show(&draft.holes, names);
    let mut text: String = definitions
        .iter()
        .take(MAX_DEFINITIONS)
        .map(|definition| format!("let {definition}\n"))
        .collect();
    if definitions.len() > MAX_DEFINITIONS {
        text += &format!("(* And {} more. *)\n", definitions.len() - MAX_DEFINITIONS);
    }
    let fillings = fillings.iter().map(String::as_str).chain([""]);
    text + &draft
        .text
        .split(HOLE)
        .zip(fillings)
        .flat_map(<[&str; 2]>::from)
        .collect::<String>()
}
