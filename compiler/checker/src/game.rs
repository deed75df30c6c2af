//! The game between two programs and a caller who tries to tell them apart.
//!
//! The caller may call any function that it has been handed, at any time at which it has control, and
//! may answer the latest call of one of its own. Under [`bils::Meaning::Contextual`] it wins by
//! finishing a play with one side, with no call left open, that the other side does not follow. Under
//! [`bils::Meaning::Traces`] it wins as soon as the sides print, move or end differently.

mod input;
mod moves;
mod observers;
mod opening;
mod separation;
mod session;
mod shape;

use std::cell::OnceCell;
use std::rc::Rc;

use bils::code::{Compute, Constant, FunctionId, Op};
use bils::helper::{FloatOp, Format, Helper, Inexact};
use bils::{Int, Program, Type};
use run::Executable;

pub(crate) use input::{Lists, admit, fresh_input};
pub(crate) use moves::{agreement, disclose, same_output, same_values};
pub(crate) use observers::with_one_observer;
pub(crate) use opening::Opening;
pub(crate) use separation::separate;
pub(crate) use session::Session;
pub(crate) use shape::{Description, Label, Names, Shape, build, describe};

use crate::symbolic::{Action, Closure, Ending, Foreign, Heap, Output, Thread, Value};
use crate::term::ascending;

pub(crate) struct Game {
    pub programs: [Program; 2],
    pub ty: Type,
    pub plays: Plays,
    pub hints: crate::Hints,
    pub choices: crate::Choices,
    pub session: Option<Session>,
    /// Made at the first run.
    pub executables: OnceCell<[Executable; 2]>,
}

/// The plays on which the sides must agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plays {
    All,
    /// Those that the left side finishes, with no call left open.
    WhereLeftReturns,
}

/// A function that the caller has been handed, on each side.
#[derive(Clone)]
pub(crate) struct Known {
    pub functions: [Value; 2],
    pub parameter: Type,
    pub result: Type,
    /// Its number in a script.
    pub number: usize,
}

/// The sides that are still in the play.
pub(crate) type Threads = [Option<Thread>; 2];

impl Game {
    pub fn start() -> Threads {
        let whole = Value::Closure(Closure::new(FunctionId(0), Vec::new()));
        let thread = Thread::new(Action::Call(whole, Value::Unit), Heap::Empty);
        [Some(thread.clone()), Some(thread)]
    }

    pub fn executables(&self) -> &[Executable; 2] {
        self.executables
            .get_or_init(|| self.programs.clone().map(Executable::new))
    }

    /// Of the script's first argument.
    pub fn rank(&self, script: &[bils::Move]) -> u32 {
        match (&self.hints.guide, script.first()) {
            (Some(guide), Some(first)) => guide.rank(first.value()),
            _ => 0,
        }
    }

    pub fn is_contextual(&self) -> bool {
        self.programs[0].meaning.is_contextual()
    }

    /// Whether a play is set aside if the left side stops in it, or runs forever.
    pub fn needs_left_return(&self) -> bool {
        self.plays == Plays::WhereLeftReturns
    }

    /// The integers written in either program, each once.
    pub fn literals(&self) -> Vec<Int> {
        let constants = self.programs.iter().flat_map(|program| &program.constants);
        let literals = constants.filter_map(|constant| {
            if let Constant::Int(value) = constant {
                Some(value.clone())
            } else {
                None
            }
        });
        ascending(literals).into_iter().collect()
    }

    pub fn float_formats(&self) -> Vec<Format> {
        let mut formats = Vec::new();
        for op in self.programs.iter().flat_map(Program::ops) {
            if let Op::Let(_, Compute::Helper(Helper::Float(_, format), _)) = op
                && !formats.contains(format)
            {
                formats.push(*format);
            }
        }
        formats
    }

    /// The functions whose precision is open that either program calls, each once.
    pub fn inexact_functions(&self) -> Vec<Inexact> {
        let mut functions = Vec::new();
        for op in self.programs.iter().flat_map(Program::ops) {
            if let Op::Let(_, Compute::Helper(Helper::Float(FloatOp::Inexact(function), _), _)) = op
                && !functions.contains(function)
            {
                functions.push(*function);
            }
        }
        functions
    }

    pub fn has_open_choice(&self) -> bool {
        self.programs
            .iter()
            .flat_map(Program::ops)
            .any(|op| matches!(op, Op::Let(_, Compute::Helper(Helper::OpenChoice, _))))
    }

    pub fn can_be_undefined(&self) -> bool {
        self.programs.iter().any(Program::can_be_undefined)
    }
}

impl Thread {
    /// What a return or a call hands over.
    pub fn payload(&self) -> &Value {
        match &self.action {
            Action::Return(value) | Action::Call(_, value) => value,
            Action::End(_) => &Value::Void,
        }
    }

    pub fn with_payload(&self, value: &Value) -> Thread {
        let mut thread = self.clone();
        if let Action::Return(payload) | Action::Call(_, payload) = &mut thread.action {
            *payload = value.clone();
        }
        thread
    }

    pub fn ending(&self) -> Option<Ending> {
        if let Action::End(ending) = self.action {
            Some(ending)
        } else {
            None
        }
    }

    /// The function of its own that it is about to call.
    pub fn paused_at(&self) -> Option<FunctionId> {
        if let Action::Call(Value::Closure(callee), _) = &self.action {
            Some(callee.function)
        } else {
            None
        }
    }

    /// The function of the caller's that it calls.
    pub fn callback(&self) -> Option<&Rc<Foreign>> {
        if let Action::Call(Value::Foreign(callee), _) = &self.action {
            Some(callee)
        } else {
            None
        }
    }

    /// The same frames and cells, waiting for an answer. What it printed has been compared.
    pub fn waiting(self) -> Thread {
        Thread {
            action: Action::Return(Value::Void),
            output: Output::default(),
            ..self
        }
    }
}

/// The threads with which a call of a known function begins. They lack only the argument.
pub(crate) fn calls_of(known: &Known, threads: &Threads) -> Threads {
    [0, 1].map(|side| {
        let action = Action::Call(known.functions[side].clone(), Value::Void);
        threads[side]
            .as_ref()
            .map(|thread| Thread::new(action, thread.heap.clone()))
    })
}
