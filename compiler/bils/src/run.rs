//! The concrete interpreter. It keeps its own stack, and a tail call does not grow it.

mod compute;
mod datum;
pub mod key_index;
mod machine;
mod repetition;

pub use machine::Machine;

use crate::code::{Compute, Program};
use crate::helper::{Fault, FloatOp, Format, Inexact};
use crate::{Int, Move, Origin, Stop, Value};
use datum::Datum;

/// Why a program made no further move.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// It reached a `_bot_`, or a helper or a division panicked with a `fault`.
    /// `stack` starts at that place and goes on to the calls around it, tail calls included.
    Stopped {
        stop: Stop,
        fault: Option<Fault>,
        stack: Vec<Origin>,
    },
    /// It provably runs forever in silence, or does what its meaning takes for that.
    Diverges { stack: Vec<Origin> },
    /// It ran out of fuel in a silent loop that it provably leaves by a panic or not at all, as when a `u64` only grows.
    NeverReturns { stack: Vec<Origin> },
    /// It ran out of fuel or memory, which shows nothing.
    Unfinished,
    /// The program is ill-typed, or the caller's move does not fit it.
    Stuck,
}

impl Halt {
    pub fn is_undefined(&self) -> bool {
        matches!(
            self,
            Halt::Stopped {
                stop: Stop::Undefined,
                ..
            }
        )
    }

    /// Whether this shows that the program never returns.
    pub fn is_final(&self) -> bool {
        matches!(
            self,
            Halt::Stopped { .. } | Halt::Diverges { .. } | Halt::NeverReturns { .. }
        ) && !self.is_undefined()
    }
}

/// What a program did against a script.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Play {
    /// First it returns its own value. Then move `n + 1` answers the script's move `n`.
    pub moves: Vec<Move>,
    /// What it did in place of the next move, if it did not get to the end of the script.
    pub halt: Option<Halt>,
    /// The operand of each `_print_`, up to [`MAX_PRINTS`]. Any function in it is shown as number 0.
    pub prints: Vec<(Option<Origin>, Value)>,
    /// What it printed before each move, or before the halt. Read it with [`Play::printed`].
    pub output: Vec<Vec<u8>>,
    /// How often it called `open_choice`.
    pub choices_made: usize,
    /// The functions that it called whose results another platform may round otherwise, each once.
    pub inexact: Vec<Inexact>,
    /// The integers that it tested for being floats, as a guard does with its input.
    pub floats: Vec<(Format, Int)>,
}

impl Play {
    /// The bytes printed on the way to the move with this index, or to the halt in its place.
    pub fn printed(&self, index: usize) -> &[u8] {
        self.output.get(index).map_or(&[], Vec::as_slice)
    }

    /// Notes an operation on floats, with its first operand.
    pub fn note_float(&mut self, op: FloatOp, format: Format, first: Int) {
        match op {
            FloatOp::Is => self.floats.push((format, first)),
            FloatOp::Inexact(function) if !self.inexact.contains(&function) => {
                self.inexact.push(function)
            }
            _ => {}
        }
    }

    /// Whether it follows the script to its end, and no call is then open.
    pub fn finishes(&self, script: &[Move]) -> bool {
        let moves = script.iter().chain(&self.moves);
        let returns = moves.filter(|made| matches!(made, Move::Return(_)));
        self.halt.is_none() && returns.count() == script.len() + 1
    }
}

pub const MAX_PRINTS: usize = 10_000;
/// A run that prints more bytes between two moves is given up.
pub const MAX_OUTPUT: usize = 1 << 20;
/// How many of the innermost frames a halt lists.
pub const LISTED_FRAMES: usize = 256;

/// Plays the caller's moves against a program. Fuel counts instructions, of which 50 million take
/// about a second. `open_choice` gives the `choices` in turn, and then `false`.
pub fn play(program: &Program, script: &[Move], choices: &[bool], fuel: u64) -> Play {
    Machine::new(program).play(script, choices, fuel)
}

/// A program's moves from its `first` on, and its halt. `answer` is given the index of each move of the script in turn.
pub fn follow(
    script: &[Move],
    first: Result<Move, Halt>,
    mut answer: impl FnMut(usize) -> Result<Move, Halt>,
) -> (Vec<Move>, Option<Halt>) {
    let mut moves = Vec::with_capacity(script.len() + 1);
    let mut reply = first;
    loop {
        match reply {
            Ok(made) => moves.push(made),
            Err(halt) => return (moves, Some(halt)),
        }
        if moves.len() > script.len() {
            return (moves, None);
        }
        reply = answer(moves.len() - 1);
    }
}

/// What an operator or a helper gives for these values in place of its operands.
pub fn evaluate(operation: &Compute, values: &[Value]) -> Result<Value, Halt> {
    let [a, b, c] = [0, 1, 2].map(|index| Datum::import(&values[index.min(values.len() - 1)]));
    let result = match operation {
        Compute::Unary(op, _) => compute::unary(*op, &a),
        Compute::Binary(op, ..) => compute::binary(*op, &a, &b),
        Compute::Helper(helper, _) => compute::helper(*helper, [&a, &b, &c]),
        _ => compute::stuck(),
    };
    match result {
        Ok(result) => Ok(Datum::export(&result, &mut |_| 0)),
        Err(halt) => Err(*halt),
    }
}

/// Applies a program that is a function to an argument that holds none.
pub fn call(program: &Program, argument: Value, fuel: u64) -> Result<Value, Halt> {
    let mut play = play(
        program,
        &[Move::Call {
            function: 0,
            argument,
        }],
        &[],
        fuel,
    );
    match (play.halt, play.moves.pop()) {
        (None, Some(Move::Return(value))) => Ok(value),
        (halt, _) => Err(halt.unwrap_or(Halt::Stuck)),
    }
}
