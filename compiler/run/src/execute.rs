//! Runs bytecode. `actions.rs` says what each instruction does, and there are two ways to get from one to the next: the loop
//! here, and the quicker chain of calls in `threaded.rs`.

mod actions;
mod arithmetic;
mod calls;
mod lists;
mod near;
mod objects;
mod parts;
mod processor;
mod threaded;

use crate::Observer;
use crate::instruction::Bytecode;
use crate::memory::Memory;
use crate::words::WordBank;
pub(crate) use processor::Exit;
use processor::{Processor, Unobserved};
use threaded::Threaded;

pub(crate) struct Executor<'a> {
    bytecode: &'a Bytecode,
    /// Nothing in wasm, where a call costs more than a turn of the loop.
    threaded: Option<Threaded<'a>>,
}

impl<'a> Executor<'a> {
    pub fn new(bytecode: &'a Bytecode) -> Self {
        Executor {
            bytecode,
            threaded: cfg!(not(target_family = "wasm")).then(|| Threaded::new(bytecode)),
        }
    }

    /// Runs from `start`, and gives the instruction after the last one.
    pub fn execute(
        &self,
        memory: &mut Memory,
        bank: &mut WordBank,
        start: u32,
        observer: Option<&mut (dyn Observer + '_)>,
    ) -> (Exit, u32) {
        match (observer, &self.threaded) {
            (Some(observer), _) => run_loop(self.bytecode, memory, bank, start, observer),
            (None, Some(threaded)) => threaded.run(memory, bank, start),
            (None, None) => run_loop(self.bytecode, memory, bank, start, &mut Unobserved),
        }
    }
}

#[inline(never)]
fn run_loop<O: Observer + ?Sized>(
    bytecode: &Bytecode,
    memory: &mut Memory,
    bank: &mut WordBank,
    start: u32,
    observer: &mut O,
) -> (Exit, u32) {
    // Their number is a power of two, so that a mask does for a check of the bounds.
    let mask = bytecode.instructions.len() - 1;
    let instructions = &bytecode.instructions[..=mask];
    let mut next = start;
    loop {
        let instruction = &instructions[next as usize & mask];
        next += 1;
        let mut processor = Processor {
            bytecode,
            memory,
            bank,
            observer,
            next,
            shape: None,
            outcomes: None,
        };
        let outcome = actions::step(&mut processor, instruction);
        next = processor.next;
        match outcome {
            Ok(()) => {}
            Err(Exit::Rare) => match actions::rare(memory, bank, instruction, next) {
                Ok(target) => next = target,
                Err(exit) => return leave(exit, next),
            },
            Err(exit) => return leave(exit, next),
        }
    }
}

/// Inlined, it would have each instruction prepare a way out that it seldom takes.
#[cold]
#[inline(never)]
fn leave(exit: Exit, next: u32) -> (Exit, u32) {
    std::hint::black_box((exit, next))
}
