//! A run on the machine: its moves, its limits, and the instructions that are too rare for the loop.

use bils::code::{Compute, Site};
use bils::helper::{Fault, Helper};
use bils::run::{Halt, LISTED_FRAMES, MAX_OUTPUT, MAX_PRINTS, Play};
use bils::{Move, Origin, Stop};

use crate::Observer;
use crate::execute::{Executor, Exit};
use crate::instruction::{ANSWER, ARGUMENT, Bytecode, CLOSURE, Instruction, RESULT, Slot};
use crate::memory::{Frame, Memory};
use crate::meter::{MAX_BYTES, Trap};
use crate::value::{Kind, Value, weigh};
use crate::words::Lease;

/// The most fuel between two pauses.
const SLICE: u64 = 1 << 18;
/// A run that saves more registers and calls is given up.
const MAX_SAVED: usize = 1 << 22;
/// Of an instruction that the loop does not carry out.
const SLOW_COST: i64 = 32;

pub(crate) struct Session<'a> {
    bytecode: &'a Bytecode,
    executor: Executor<'a>,
    memory: Memory,
    words: Lease,
    next: usize,
    /// All the fuel that the meter has been given.
    granted: i64,
    handed_over: Vec<Value>,
    choices: Vec<bool>,
    moves_made: usize,
    /// All but its moves and its halt.
    pub record: Play,
}

/// The program's next move, or nothing if it has paused.
type Progress = Result<Option<Move>, Halt>;

impl From<Trap> for Halt {
    fn from(trap: Trap) -> Halt {
        match trap {
            Trap::Stuck => Halt::Stuck,
            Trap::OutOfMemory => Halt::Unfinished,
        }
    }
}

impl<'a> Session<'a> {
    pub fn new(bytecode: &'a Bytecode) -> Self {
        let mut session = Session {
            bytecode,
            executor: Executor::new(bytecode),
            memory: Memory::new(bytecode.objects),
            words: Lease::new(),
            next: 0,
            granted: 0,
            handed_over: Vec::new(),
            choices: Vec::new(),
            moves_made: 0,
            record: Play::default(),
        };
        for (slot, value) in &bytecode.constants {
            let written = session
                .memory
                .write(session.words.bank(), *slot, value.clone());
            written.expect("a constant has a register of its kind");
        }
        session
    }

    pub fn spent(&self) -> u64 {
        (self.granted - self.memory.meter.fuel) as u64
    }

    pub fn start(&mut self, choices: &[bool]) -> Progress {
        self.memory.end_run();
        self.handed_over.clear();
        choices.clone_into(&mut self.choices);
        (self.granted, self.moves_made, self.record) = (0, 0, Play::default());
        self.memory.frames.push(Frame::returning_to(ANSWER));
        self.next = self.bytecode.entries[0] as usize;
        Ok(None)
    }

    /// Takes in a move of the caller's.
    pub fn take(&mut self, callers: &Move) -> Progress {
        let value = Value::import(callers.value())?;
        match callers {
            Move::Call { function, .. } => {
                let callee = self.handed_over.get(*function).ok_or(Halt::Stuck)?.clone();
                self.memory.set_object(CLOSURE, callee);
                self.memory.set_object(ARGUMENT, value);
                self.memory.frames.push(Frame::returning_to(ANSWER));
                self.enter()
            }
            Move::Return(_) => {
                self.memory.set_object(RESULT, value);
                self.next = self.memory.frames.pop().ok_or(Halt::Stuck)?.next as usize;
                Ok(None)
            }
        }
    }

    /// Runs until it moves, or has spent some of this fuel.
    pub fn resume(
        &mut self,
        fuel: u64,
        mut observer: Option<&mut (dyn Observer + '_)>,
    ) -> Progress {
        self.check_memory()?;
        let slice = fuel.min(SLICE) as i64;
        self.granted += slice - self.memory.meter.fuel;
        self.memory.meter.fuel = slice;
        loop {
            let (exit, next) = self.executor.execute(
                &mut self.memory,
                self.words.bank(),
                self.next as u32,
                observer.as_deref_mut(),
            );
            self.next = next as usize;
            match exit {
                Exit::Pause => return Ok(None),
                Exit::Slow if let Some(made) = self.carry_out(self.next - 1)? => {
                    return Ok(Some(made));
                }
                Exit::Slow => {}
                Exit::Fault => {
                    let fault = self.memory.fault.take();
                    return Err(self.stopped(Stop::Panic, fault));
                }
                Exit::Trap(trap) => return Err(trap.into()),
                Exit::Rare => unreachable!("the executor deals with it"),
            }
        }
    }

    fn check_memory(&mut self) -> Result<(), Halt> {
        let memory = &mut self.memory;
        if memory.frames.len() + memory.saved_words.len() + memory.saved_objects.len() > MAX_SAVED {
            return Err(Halt::Unfinished);
        }
        if memory.meter.bytes > MAX_BYTES + MAX_BYTES / 4 {
            memory.meter.bytes = weigh(
                [
                    &memory.objects[..],
                    &memory.saved_objects,
                    &self.handed_over,
                ]
                .concat(),
            );
            if memory.meter.bytes > MAX_BYTES {
                return Err(Halt::Unfinished);
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, index: usize) -> Progress {
        self.memory.meter.fuel -= SLOW_COST;
        match self.bytecode.instructions[index] {
            Instruction::Answer => return Ok(Some(Move::Return(self.hand_over(RESULT)?))),
            Instruction::CallClosure { is_tail } => {
                if !is_tail {
                    self.memory
                        .frames
                        .push(Frame::returning_to(self.next as u32));
                }
                return self.enter();
            }
            Instruction::Stop(stop) => return Err(self.stopped(stop, None)),
            Instruction::Choose(into) => {
                let choice = self.choices.get(self.record.choices_made) == Some(&true);
                self.record.choices_made += 1;
                self.memory
                    .write(self.words.bank(), into, Value::Bool(choice))?;
            }
            Instruction::Print(value) => {
                let value = self.memory.read(self.words.bank(), value);
                if self.record.prints.len() < MAX_PRINTS {
                    let origin = self.site(index).origin;
                    self.record.prints.push((origin, value.export(&mut |_| 0)?));
                }
            }
            Instruction::Output(text) => {
                let text = self.memory.read(self.words.bank(), text);
                self.record.output.resize(self.moves_made + 1, Vec::new());
                let output = &mut self.record.output[self.moves_made];
                for byte in text.list()?.iter() {
                    output.push(byte.word()?.try_into().or(Err(Halt::Stuck))?);
                }
                if output.len() > MAX_OUTPUT {
                    return Err(Halt::Unfinished);
                }
            }
            _ => self.evaluate(index)?,
        }
        Ok(None)
    }

    fn evaluate(&mut self, index: usize) -> Result<(), Halt> {
        let operation = &self.bytecode.operations[&self.bytecode.sources[index]];
        let mut operands = Vec::new();
        for slot in &operation.operands {
            operands.push(
                self.memory
                    .read(self.words.bank(), *slot)
                    .export(&mut |_| 0)?,
            );
        }
        let result = match bils::run::evaluate(&operation.compute, &operands) {
            Err(Halt::Stopped { stop, fault, .. }) => return Err(self.stopped(stop, fault)),
            result => result?,
        };
        if let (Compute::Helper(Helper::Float(op, format), _), bils::Value::Int(first)) =
            (&operation.compute, &operands[0])
        {
            self.record.note_float(*op, *format, first.clone());
        }
        Ok(self
            .memory
            .write(self.words.bank(), operation.into, Value::import(&result)?)?)
    }

    /// Calls the value in [`CLOSURE`].
    fn enter(&mut self) -> Progress {
        match *self.memory.object(CLOSURE) {
            Value::Node(Kind::Closure, function, _) => {
                self.next = self.bytecode.entries[function as usize] as usize;
                Ok(None)
            }
            Value::Foreign(function) => Ok(Some(Move::Call {
                function,
                argument: self.hand_over(ARGUMENT)?,
            })),
            _ => Err(Halt::Stuck),
        }
    }

    fn hand_over(&mut self, register: u16) -> Result<bils::Value, Trap> {
        self.moves_made += 1;
        self.memory
            .read(self.words.bank(), Slot::Last(register))
            .export(&mut |function| {
                self.handed_over.push(function.clone());
                self.handed_over.len() - 1
            })
    }

    /// Of an instruction that has failed, or that follows no route.
    fn site(&self, index: usize) -> &Site {
        let source = self.bytecode.sources[index];
        match self.bytecode.step_sites.get(&source) {
            Some(sites) => &sites[usize::from(self.memory.failed_step)],
            None => &self.bytecode.sites[source as usize],
        }
    }

    fn stopped(&self, stop: Stop, fault: Option<Fault>) -> Halt {
        let returns = self
            .memory
            .frames
            .iter()
            .rev()
            .take(LISTED_FRAMES)
            .map(|frame| frame.next as usize);
        let calls = [self.next]
            .into_iter()
            .chain(returns)
            .filter_map(|next| next.checked_sub(1));
        let mut stack: Vec<Origin> = calls.flat_map(|index| self.site(index).origins()).collect();
        stack.dedup();
        Halt::Stopped { stop, fault, stack }
    }
}
