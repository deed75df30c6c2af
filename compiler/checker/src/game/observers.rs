//! An *observer* is a function that only reads state: it writes no cell, prints nothing, and neither takes nor gives
//! a function. A call of one on which the sides agree changes nothing, so it can be left out of a play. A caller who
//! can win at all can therefore win with at most one observer, the one that shows the difference.
//!
//! ```text
//! ref c = 0 in fun () -> c := !c + 1; let n = !c in fun () -> n <= !c
//! ```
//!
//! Each call of this hands over one more observer, so no finite number of shapes holds all the positions. With one
//! observer kept at a time there are two, and `n <= c` is an invariant.

use bils::Program;
use bils::code::{Constant, Op, Operand};

use super::{Game, Known};
use crate::symbolic::{Closure, Value};

/// How many functions are looked into for one observer.
const MOST_FUNCTIONS: usize = 64;

/// The lists of functions with which a caller may go on. Of two observers that share their code, each list keeps one.
/// Others are few, and one position that holds them all costs less than a position for each.
pub(crate) fn with_one_observer(game: &Game, known: Vec<Known>) -> Vec<Vec<Known>> {
    for (index, newer) in known.iter().enumerate() {
        let is_alike = |older: &Known| shares_code(older, newer) && is_observer(game, older);
        if let Some(older) = known[..index].iter().position(is_alike)
            && is_observer(game, newer)
        {
            let without = |dropped| {
                let mut rest = known.clone();
                rest.remove(dropped);
                rest
            };
            return vec![without(index), without(older)];
        }
    }
    vec![known]
}

fn shares_code(a: &Known, b: &Known) -> bool {
    a.functions.iter().zip(&b.functions).any(
        |pair| matches!(pair, (Value::Closure(a), Value::Closure(b)) if a.function == b.function),
    )
}

fn is_observer(game: &Game, known: &Known) -> bool {
    let mut sides = game.programs.iter().zip(&known.functions);
    !known.parameter.holds_function()
        && !known.result.holds_function()
        && sides.all(|(program, function)| only_reads(program, function))
}

/// Whether that is seen of the function and of all that it calls.
fn only_reads(program: &Program, function: &Value) -> bool {
    let mut pending = vec![function.clone()];
    for _ in 0..MOST_FUNCTIONS {
        let closure = match pending.pop() {
            Some(Value::Closure(closure)) => closure,
            Some(Value::Choice(options)) => {
                pending.extend(options.iter().map(|(_, option)| option.clone()));
                continue;
            }
            Some(_) => return false,
            None => return true,
        };
        for op in &program.code(closure.function).ops {
            match op {
                Op::Store { .. } | Op::Write(_) => return false,
                Op::Call { callee, .. } => match *callee {
                    Operand::Myself => {}
                    Operand::Capture(index) => {
                        pending.push(closure.captures[index as usize].clone())
                    }
                    Operand::Constant(index)
                        if let Constant::Function(called) = program.constants[index as usize] =>
                    {
                        pending.push(Value::Closure(Closure::new(called, Vec::new())));
                    }
                    _ => return false,
                },
                _ => {}
            }
        }
    }
    false
}
