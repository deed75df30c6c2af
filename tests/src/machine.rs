//! The simplifier and the fast machine, against the plain interpreter.

use bils::code::{Compute, Constant, Op};
use bils::helper::{FloatOp, Helper};
use bils::run::{Halt, Play, play};
use bils::{Move, Program};
use run::{Executable, Machine, Observer};

const FUEL: u64 = 30_000_000;

/// An observed run takes the machine's loop, as every run in wasm does.
struct Idle;

impl Observer for Idle {
    fn compare(&mut self, _: u32, _: i128, _: i128) {}
}

/// How the machine, or the interpreter on simplified code, departs from the interpreter on the source. Each is tried
/// before and after each pass. The scripts must be ones that the source finishes.
pub fn departure(source: &Program, scripts: &[&[Move]]) -> Option<String> {
    let expected: Vec<_> = scripts
        .iter()
        .map(|script| play(source, script, &[], FUEL))
        .collect();
    let mut code = source.clone();
    for (name, pass) in [("no pass", Program::clone as ir::Pass)]
        .into_iter()
        .chain(ir::FOR_RUNNING)
    {
        code = pass(&code);
        let executable = Executable::with_code(source.clone(), &code);
        let mut machine = Machine::new(&executable);
        for (script, expected) in scripts.iter().zip(&expected) {
            let plays = [
                ("the machine", machine.play(script, &[], 20 * FUEL)),
                (
                    "the observed machine",
                    machine.play_observed(script, &[], 20 * FUEL, Some(&mut Idle)),
                ),
                ("the interpreter", play(&code, script, &[], FUEL)),
            ];
            if machine.is_plain && !has_128_bits(source) {
                return Some(format!(
                    "after {name}, on {script:?}, the machine gets stuck"
                ));
            }
            for (who, found) in plays {
                if visible(&found) != visible(expected) {
                    return Some(format!(
                        "after {name}, on {script:?}, {who} gives {found:?} and not {expected:?}"
                    ));
                }
            }
        }
    }
    // The machine never runs these.
    code = source.clone();
    for (name, pass) in ir::FOR_PROVING.into_iter().chain(ir::RESTRUCTURING) {
        code = pass(&code);
        for (script, expected) in scripts.iter().zip(&expected) {
            let found = play(&code, script, &[], FUEL);
            if visible(&found) != visible(expected) {
                return Some(format!(
                    "after {name}, on {script:?}, the interpreter gives {found:?} and not {expected:?}"
                ));
            }
        }
    }
    None
}

pub fn fuel(source: &Program, call: Move) -> u64 {
    let executable = Executable::new(source.clone());
    let mut machine = Machine::new(&executable);
    let given = 1000 * FUEL;
    assert_eq!(machine.play(&[call], &[], given).halt, None);
    given - machine.fuel()
}

/// The machine leaves the greatest of these to the interpreter.
fn has_128_bits(program: &Program) -> bool {
    let is_wide = |op: &Op| match op {
        Op::Let(
            _,
            Compute::Helper(Helper::Sized(_, width) | Helper::Float(FloatOp::ToInt(width), _), _),
        ) => width.bits == 128,
        _ => false,
    };
    let is_huge = |constant: &Constant| matches!(constant, Constant::Int(value) if i128::try_from(value).is_err());
    program.ops().any(is_wide) || program.constants.iter().any(is_huge)
}

/// A panic's stack lacks the calls that have become jumps, and a float's guard may be folded away.
fn visible(play: &Play) -> Play {
    let mut play = Play {
        floats: Vec::new(),
        inexact: Vec::new(),
        ..play.clone()
    };
    if let Some(Halt::Stopped { stack, .. }) = &mut play.halt {
        stack.truncate(1);
    }
    play
}
