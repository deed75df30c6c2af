//! Symbolic evaluation: both arms of a branch run, and their states merge into conditional terms.
//!
//! One *response* takes a program from a move of its caller to its own next move. An execution that
//! panics is not taken out of its state: the panic is noted, and what it computes later is ignored.

mod evaluate;
mod heap;
mod laws;
mod operations;
mod output;
mod path;
mod value;

use std::rc::Rc;

use bils::Program;
use bils::code::FunctionId;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use heap::Heap;
pub(crate) use laws::{Claim, QuantifiedFact};
pub(crate) use operations::Operation;
pub(crate) use output::Output;
pub(crate) use value::sequence::{Content, Sequence};
pub(crate) use value::{Cell, Closure, Foreign, Value};

use crate::clock::{Clock, Exhausted};
use crate::term::{FALSE, Term, Terms};

/// Some 200 MB.
const MAX_CELLS: u32 = 1 << 22;

/// What the responses of both sides share.
#[derive(Default)]
pub(crate) struct World {
    pub terms: Terms,
    cells: u32,
    /// For an unknown table and a test of its rows, the unknown that says that every row passes.
    pub laws: FxHashMap<Claim, QuantifiedFact>,
    /// For a column, an offset and a length, the unknown that says that those bytes are UTF-8.
    valid_texts: FxHashMap<[Term; 3], Term>,
    /// For the columns of a table whose rows hold lists, the index at which tests are tried.
    any_index: FxHashMap<Vec<Term>, Term>,
    /// For each column of a table, the unbounded unknown on which tests are tried.
    pub probes: FxHashMap<Term, Term>,
}

impl World {
    pub fn new_cell(&mut self) -> Cell {
        self.cells += 1;
        Cell(self.cells - 1)
    }

    pub fn check(&self, clock: &Clock) -> Result<(), Exhausted> {
        self.terms.settle(clock);
        if self.terms.is_full() || self.cells > MAX_CELLS {
            Err(Exhausted::Memory)
        } else {
            clock.check()
        }
    }
}

/// A function that waits for the result of a call. What it will not read again is `Void`.
#[derive(Clone)]
pub(crate) struct Frame {
    pub closure: Rc<Closure>,
    pub next: usize,
    pub registers: Vec<Value>,
}

/// What a side does next, on top of its waiting frames.
#[derive(Clone)]
pub(crate) enum Action {
    Return(Value),
    Call(Value, Value),
    /// It does nothing more. Only [`bils::Meaning::Traces`] keeps such a thread, since it sees how.
    End(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    /// It reaches a `_bot_`, or an operation panics.
    Stops,
    Diverges,
}

#[derive(Clone)]
pub(crate) struct Thread {
    pub action: Action,
    /// Outermost first.
    pub frames: Vec<Frame>,
    pub heap: Heap,
    pub output: Output,
}

impl Thread {
    /// A thread with no frames that has printed nothing.
    pub fn new(action: Action, heap: Heap) -> Thread {
        Thread {
            action,
            frames: Vec::new(),
            heap,
            output: Output::default(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {
    /// How often one loop may go round, or one recursion descend, after a test on an unknown.
    pub turns: u32,
    pub steps: u64,
    /// The functions whose calls end the response when they go round a loop.
    pub pauses: FxHashSet<FunctionId>,
    /// Whether the first call of such a function ends it too.
    pub pauses_at_entry: bool,
    /// How many times a pause is passed before one is taken.
    pub skipped_pauses: u32,
}

/// The ways in which a response can end. Their conditions exclude each other, and one of them holds.
pub(crate) struct Response {
    /// It returns, calls a foreign function, pauses before calling one of its own, or ends.
    pub threads: Vec<(Term, Thread)>,
    /// It never returns, and the meaning hides how.
    pub dead: Term,
    /// A simple condition under which it stops having printed nothing. It covers the stops that come
    /// before any execution prints, visibly diverges, is cut or is undefined.
    pub soon_dead: Term,
    pub undefined: Term,
    /// It reaches a limit, so nothing is known.
    pub cut: Term,
    /// Whether some execution was cut by its steps or its size, which more turns would not mend.
    pub is_overgrown: bool,
    /// The loops that reached their limit.
    pub cut_at: FxHashSet<FunctionId>,
}

impl Response {
    /// A response in which nothing happens, but that the side never returns where `dead` holds.
    pub fn stopped(dead: Term) -> Response {
        Response {
            threads: Vec::new(),
            dead,
            soon_dead: dead,
            undefined: FALSE,
            cut: FALSE,
            is_overgrown: false,
            cut_at: FxHashSet::default(),
        }
    }
}

pub(crate) fn respond(
    world: &mut World,
    program: &Program,
    thread: Thread,
    limits: &Limits,
    clock: &Clock,
) -> Result<Response, Exhausted> {
    evaluate::Evaluator::new(world, program, limits, clock).run(thread)
}
