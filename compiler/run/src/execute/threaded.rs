//! Threaded code: each instruction has a function of its own kind, whose last act is to call that of the next one.
//!
//! The optimiser makes jumps of those calls. A processor predicts them far better than the one jump of a loop around a `match`.
//! Rust does not promise that, so a chain of calls is cut off before it could fill the stack.

mod handlers;

use super::actions::{self, Action, ForAction};
use super::processor::{Exit, Flow, Processor, Result, Unobserved};
use crate::instruction::{Bytecode, Instruction};
use crate::memory::Memory;
use crate::meter::Trap;
use crate::words::WordBank;

/// The most calls in a chain.
const LONGEST_CHAIN: usize = 1024;

/// It is given its own line and those after it, and only as many as the chain may still run.
#[derive(Clone, Copy)]
struct Handler(fn(&[Line], &mut Memory, &Threaded, &mut WordBank) -> End);

/// How a chain has ended, and the instruction after its last. [`Exit::Rare`] is for one that was cut off.
type End = (Exit, u32);

#[derive(Clone, Copy)]
struct Line {
    handler: Handler,
    instruction: Instruction,
    position: u32,
}

pub(super) struct Threaded<'a> {
    bytecode: &'a Bytecode,
    /// With enough after the last instruction for any chain to start there.
    lines: Vec<Line>,
}

impl<'a> Threaded<'a> {
    pub fn new(bytecode: &'a Bytecode) -> Self {
        let line = |(position, instruction): (u32, &Instruction)| Line {
            handler: handlers::choose(
                instruction,
                bytecode.instructions.get(position as usize + 1),
            ),
            instruction: *instruction,
            position,
        };
        let mut lines = Vec::with_capacity(bytecode.instructions.len() + LONGEST_CHAIN);
        lines.extend((0..).zip(&bytecode.instructions).map(line));
        lines.resize(lines.len() + LONGEST_CHAIN, lines[0]);
        Threaded { bytecode, lines }
    }

    pub fn run(&self, memory: &mut Memory, bank: &mut WordBank, mut start: u32) -> End {
        loop {
            match self.jump(start, LONGEST_CHAIN, memory, bank) {
                (Exit::Rare, next) => start = next,
                end => return end,
            }
        }
    }

    #[inline(always)]
    fn jump(&self, target: u32, length: usize, memory: &mut Memory, bank: &mut WordBank) -> End {
        let start = target as usize;
        match self.lines.get(start..start + length) {
            Some(lines @ [first, ..]) => first.handler.0(lines, memory, self, bank),
            _ => (Trap::Stuck.into(), target),
        }
    }

    #[inline(always)]
    fn act<A: Action>(
        &self,
        line: &Line,
        memory: &mut Memory,
        bank: &mut WordBank,
    ) -> Result<Flow> {
        let mut processor = Processor {
            bytecode: self.bytecode,
            memory,
            bank,
            observer: &mut Unobserved,
            next: line.position + 1,
            shape: None,
            outcomes: None,
        };
        A::run(&mut processor, &line.instruction)
    }

    /// Goes on after the first line.
    #[inline(always)]
    fn follow(
        &self,
        flow: Result<Flow>,
        lines: &[Line],
        memory: &mut Memory,
        bank: &mut WordBank,
    ) -> End {
        match flow {
            Ok(Flow::Next) => lines[1].handler.0(&lines[1..], memory, self, bank),
            Ok(Flow::Skip) => lines[3].handler.0(&lines[3..], memory, self, bank),
            Ok(Flow::Jump(target)) => self.jump(target, lines.len() - 1, memory, bank),
            Ok(Flow::Pause(target)) => (Exit::Pause, target),
            Err(Exit::Rare) => rare(lines, memory, self, bank),
            Err(exit) => leave(lines, exit),
        }
    }
}

/// The most lines that a handler reads.
const REACH: usize = 5;

impl ForAction for Handler {
    fn of<A: Action>() -> Handler {
        Handler(single::<A>)
    }
}

fn single<A: Action>(
    lines: &[Line],
    memory: &mut Memory,
    code: &Threaded,
    bank: &mut WordBank,
) -> End {
    if lines.len() < REACH {
        return cut_off(lines);
    }
    let flow = code.act::<A>(&lines[0], memory, bank);
    code.follow(flow, lines, memory, bank)
}

/// Two instructions in a row, with no call between them.
fn pair<A: Action, B: Action>(
    lines: &[Line],
    memory: &mut Memory,
    code: &Threaded,
    bank: &mut WordBank,
) -> End {
    if lines.len() < REACH {
        return cut_off(lines);
    }
    match code.act::<A>(&lines[0], memory, bank) {
        Ok(Flow::Next) => {
            let flow = code.act::<B>(&lines[1], memory, bank);
            code.follow(flow, &lines[1..], memory, bank)
        }
        flow => code.follow(flow, lines, memory, bank),
    }
}

#[cold]
#[inline(never)]
fn rare(lines: &[Line], memory: &mut Memory, code: &Threaded, bank: &mut WordBank) -> End {
    match actions::rare(memory, bank, &lines[0].instruction, lines[0].position + 1) {
        Ok(target) => code.jump(target, lines.len() - 1, memory, bank),
        Err(exit) => leave(lines, exit),
    }
}

#[cold]
#[inline(never)]
fn cut_off(lines: &[Line]) -> End {
    std::hint::black_box((Exit::Rare, lines[0].position))
}

#[cold]
#[inline(never)]
fn leave(lines: &[Line], exit: Exit) -> End {
    std::hint::black_box((exit, lines[0].position + 1))
}
