//! The interpreter's stack and its loop.

mod operations;

use std::rc::{Rc, Weak};

use super::compute::{self, stuck};
use super::datum::{Closure, Datum, Location, outweighs};
use super::repetition::{Fate, Watch};
use super::{Halt, LISTED_FRAMES, MAX_OUTPUT, MAX_PRINTS, Play, follow};
use crate::code::{FunctionId, Op, Operand, Program, Register};
use crate::helper::Helper;
use crate::{Move, Origin, Value};
use operations::items_made;

/// A run whose stack needs more is given up.
const MAX_REGISTERS: usize = 1 << 21;
/// So is one that holds more values.
const MAX_ITEMS: usize = 1 << 22;
const INTERRUPT_INTERVAL: u64 = 1 << 15;
const WEIGHING_INTERVAL: u64 = 1 << 22;

type Result<T> = std::result::Result<T, Box<Halt>>;

/// A place in the code: a function, and the index of an instruction.
type Site = (FunctionId, usize);

struct Frame {
    closure: Rc<Closure>,
    next: usize,
    base: usize,
    /// Where this frame's tail calls start in [`Machine::tail_sites`].
    first_site: usize,
    /// Whether its result goes to the program's caller, and not to the frame below.
    answers_caller: bool,
}

/// Runs one program any number of times.
pub struct Machine<'a> {
    program: &'a Program,
    constants: Vec<Datum>,
    /// The whole program as a function. It also fills a frame that has none of its own.
    whole: Rc<Closure>,
    registers: Vec<Datum>,
    frames: Vec<Frame>,
    /// The different tail calls that led to each frame's function, the latest last.
    tail_sites: Vec<Site>,
    handed_over: Vec<Datum>,
    cycles: Vec<Weak<Location>>,
    watch: Watch,
    /// The loop that the run will leave by a panic, if at all. It goes on, since it may get to that panic.
    doomed_at: Option<Vec<Origin>>,
    choices: Vec<bool>,
    play: Play,
    moves_made: usize,
    fuel: u64,
    /// Asked now and then whether to give the run up.
    pub interrupt: &'a dyn Fn() -> bool,
}

impl Drop for Machine<'_> {
    fn drop(&mut self) {
        self.clear();
    }
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mut constants = Vec::new();
        for constant in &program.constants {
            constants.push(Datum::constant(constant, &constants));
        }
        Machine {
            program,
            constants,
            whole: Rc::new(Closure {
                function: FunctionId(0),
                captures: Vec::new(),
            }),
            registers: Vec::new(),
            frames: Vec::new(),
            tail_sites: Vec::new(),
            handed_over: Vec::new(),
            cycles: Vec::new(),
            watch: Watch::default(),
            doomed_at: None,
            choices: Vec::new(),
            play: Play::default(),
            moves_made: 0,
            fuel: 0,
            interrupt: &|| false,
        }
    }

    /// As [`super::play`].
    pub fn play(&mut self, script: &[Move], choices: &[bool], fuel: u64) -> Play {
        let first = self.start(choices, fuel);
        let (moves, halt) = follow(script, first, |index| self.answer(&script[index]));
        Play {
            moves,
            halt,
            ..self.take_record()
        }
    }

    /// Begins a new run, whose first move is to return the program's own value.
    pub fn start(&mut self, choices: &[bool], fuel: u64) -> std::result::Result<Move, Halt> {
        self.clear();
        (self.choices, self.fuel) = (choices.to_vec(), fuel);
        self.handed_over.push(Datum::Closure(self.whole.clone()));
        self.answer(&Move::Call {
            function: usize::MAX,
            argument: Value::Unit,
        })
    }

    /// The program's next move. After a halt only a new run makes sense.
    pub fn answer(&mut self, callers: &Move) -> std::result::Result<Move, Halt> {
        (self.watch, self.doomed_at) = (Watch::default(), None);
        let reply = self.take_turn(callers);
        self.moves_made += 1;
        reply.map_err(|mut halt| {
            if let Halt::Stopped { stack, .. } | Halt::Diverges { stack } = &mut *halt {
                *stack = self.origins();
            }
            match (*halt, self.doomed_at.take()) {
                (Halt::Unfinished, Some(stack)) => Halt::NeverReturns { stack },
                (halt, _) => halt,
            }
        })
    }

    /// All of the latest run but its moves and its halt.
    pub fn take_record(&mut self) -> Play {
        std::mem::take(&mut self.play)
    }

    /// What is left of the latest run's fuel.
    pub fn fuel(&self) -> u64 {
        self.fuel
    }

    fn clear(&mut self) {
        self.frames.clear();
        self.tail_sites.clear();
        self.handed_over.clear();
        self.play = Play::default();
        self.moves_made = 0;
        for cell in self.cycles.drain(..).filter_map(|cell| cell.upgrade()) {
            cell.content.take();
        }
    }

    fn origins(&self) -> Vec<Origin> {
        let mut sites = Vec::new();
        let mut end = self.tail_sites.len();
        for frame in self.frames.iter().rev().take(LISTED_FRAMES) {
            sites.extend(
                frame
                    .next
                    .checked_sub(1)
                    .map(|index| (frame.closure.function, index)),
            );
            sites.extend(self.tail_sites[frame.first_site..end].iter().rev());
            end = frame.first_site;
        }
        let origins = |(function, index): Site| self.program.code(function).sites[index].origins();
        let mut origins: Vec<_> = sites.into_iter().flat_map(origins).collect();
        origins.dedup();
        origins
    }

    fn hand_over(&mut self, datum: &Datum) -> Value {
        Datum::export(datum, &mut |function| {
            self.handed_over.push(function.clone());
            self.handed_over.len() - 2
        })
    }

    fn take_turn(&mut self, callers: &Move) -> Result<Move> {
        let value = Datum::import(callers.value());
        let mut reply = match callers {
            // The whole program stands before the functions that it hands over.
            Move::Call { function, .. } => match self.handed_over.get(function.wrapping_add(1)) {
                Some(callee) => self.call(callee.clone(), value, true)?,
                None => return stuck(),
            },
            Move::Return(_) if self.frames.is_empty() => return stuck(),
            Move::Return(_) => self.leave(value),
        };
        loop {
            match reply {
                Some(reply) => return Ok(reply),
                None => reply = self.run_frame()?,
            }
        }
    }

    fn call(
        &mut self,
        callee: Datum,
        argument: Datum,
        answers_caller: bool,
    ) -> Result<Option<Move>> {
        let base = self
            .frames
            .last()
            .map_or(0, |frame| frame.base + self.size(&frame.closure));
        let closure = self.whole.clone();
        self.frames.push(Frame {
            closure,
            next: 0,
            base,
            first_site: self.tail_sites.len(),
            answers_caller,
        });
        self.enter(callee, argument)
    }

    fn size(&self, closure: &Closure) -> usize {
        self.program.code(closure.function).register_names.len()
    }

    /// Runs the callee in the top frame. For a foreign one, the frame waits for the answer.
    fn enter(&mut self, callee: Datum, argument: Datum) -> Result<Option<Move>> {
        let closure = match &callee {
            Datum::Closure(closure) => closure.clone(),
            Datum::Foreign(function) => {
                return Ok(Some(Move::Call {
                    function: *function,
                    argument: self.hand_over(&argument),
                }));
            }
            _ => return stuck(),
        };
        if let Some(find @ Helper::Find(_)) = self.program.code(closure.function).helper {
            let (entries, key) = (argument.part(0)?, argument.part(1)?);
            return Ok(self.leave(compute::helper(find, [&entries, &key, &key])?));
        }
        let depth = self.frames.len() - 1;
        let fate = if self.watch.opens() && self.is_trapped() {
            Some(Fate::Diverges)
        } else {
            let code = (self.program, &self.constants[..]);
            self.watch
                .fate(code, depth, closure.function, &callee, &argument)
        };
        match fate {
            Some(Fate::NeverReturns) if !self.program.meaning.is_contextual() => {
                self.doomed_at = Some(self.origins());
            }
            Some(_) => return Err(Box::new(Halt::Diverges { stack: Vec::new() })),
            None => {}
        }
        let base = self.frames[depth].base;
        let end = base + self.size(&closure);
        if end > MAX_REGISTERS {
            return Err(Box::new(Halt::Unfinished));
        } else if end > self.registers.len() {
            self.registers.resize(end, Datum::Unit);
        }
        let parameters = self.program.code(closure.function).parameters;
        self.unpack(base, (0..parameters).map(Register), argument);
        (self.frames[depth].closure, self.frames[depth].next) = (closure, 0);
        Ok(None)
    }

    /// Whether a function that is running can be seen from its code to diverge.
    fn is_trapped(&self) -> bool {
        let mut running = self.frames.iter().filter(|frame| frame.next > 0);
        running.any(|frame| self.program.code(frame.closure.function).diverges)
            && !self.program.can_be_undefined()
    }

    fn leave(&mut self, result: Datum) -> Option<Move> {
        let left = self.frames.pop()?;
        self.tail_sites.truncate(left.first_site);
        self.watch.returned(self.frames.len());
        if left.answers_caller {
            return Some(Move::Return(self.hand_over(&result)));
        }
        let frame = self.frames.last()?;
        if let Op::Call {
            into: Some(into), ..
        } = &self.program.code(frame.closure.function).ops[frame.next - 1]
        {
            self.unpack(frame.base, into.iter().copied(), result);
        }
        None
    }

    /// Any number of values but one travel as a tuple.
    fn pack(&self, scope: &Scope, operands: &[Operand]) -> Datum {
        match operands {
            [only] => self.read(scope, only).clone(),
            _ => Datum::Tuple(
                operands
                    .iter()
                    .map(|operand| self.read(scope, operand).clone())
                    .collect(),
            ),
        }
    }

    fn unpack(&mut self, base: usize, into: impl ExactSizeIterator<Item = Register>, value: Datum) {
        let values = match &value {
            Datum::Tuple(parts) if into.len() != 1 => parts,
            _ => std::slice::from_ref(&value),
        };
        for (register, value) in into.zip(values) {
            self.registers[base + register.0 as usize] = value.clone();
        }
    }

    /// Runs the top frame up to its next call or return.
    fn run_frame(&mut self) -> Result<Option<Move>> {
        let depth = self.frames.len() - 1;
        let Frame {
            closure,
            base,
            first_site,
            ..
        } = &self.frames[depth];
        let (function, base, first_site) = (closure.function, *base, *first_site);
        let scope = Scope {
            myself: Datum::Closure(closure.clone()),
            base,
        };
        let code = self.program.code(function);
        loop {
            self.spend(1)?;
            let index = self.frames[depth].next;
            self.frames[depth].next += 1;
            let slot = |register: &Register| base + register.0 as usize;
            match &code.ops[index] {
                Op::Let(into, compute) => {
                    let value = self.compute(&scope, compute)?;
                    self.spend(items_made(compute, &value) as u64)?;
                    self.registers[slot(into)] = value;
                }
                Op::Store { cell, value } => {
                    let Datum::Cell(cell) = self.read(&scope, cell).clone() else {
                        return stuck();
                    };
                    let value = self.read(&scope, value).clone();
                    if value.holds_closure() && !cell.may_be_in_cycle.replace(true) {
                        self.cycles.push(Rc::downgrade(&cell));
                    }
                    cell.content.replace(value);
                }
                Op::Print(_) if self.play.prints.len() == MAX_PRINTS => {}
                Op::Print(value) => {
                    let value = Datum::export(self.read(&scope, value), &mut |_| 0);
                    self.play.prints.push((code.sites[index].origin, value));
                }
                Op::Write(text) => self.write(&self.read(&scope, text).clone())?,
                Op::Call {
                    into,
                    callee,
                    arguments,
                } => {
                    let callee = self.read(&scope, callee).clone();
                    let argument = self.pack(&scope, arguments);
                    if into.is_some() {
                        return self.call(callee, argument, false);
                    }
                    match self.tail_sites[first_site..]
                        .iter()
                        .rposition(|site| *site == (function, index))
                    {
                        Some(position) => self.tail_sites[first_site + position..].rotate_left(1),
                        None => self.tail_sites.push((function, index)),
                    }
                    return self.enter(callee, argument);
                }
                Op::Return(values) => return Ok(self.leave(self.pack(&scope, values))),
                Op::Branch {
                    condition,
                    otherwise,
                } => {
                    if !self.read(&scope, condition).bool()? {
                        self.frames[depth].next = *otherwise;
                    }
                }
                Op::Join { moves, target } => {
                    let values = moves
                        .iter()
                        .map(|(_, value)| self.read(&scope, value).clone());
                    for ((into, _), value) in moves.iter().zip(Vec::from_iter(values)) {
                        self.registers[slot(into)] = value;
                    }
                    self.frames[depth].next = *target;
                }
                Op::Stop(stop) => {
                    return Err(Box::new(Halt::Stopped {
                        stop: *stop,
                        fault: None,
                        stack: Vec::new(),
                    }));
                }
            }
        }
    }

    fn write(&mut self, text: &Datum) -> Result<()> {
        self.play.output.resize(self.moves_made + 1, Vec::new());
        let output = &mut self.play.output[self.moves_made];
        for byte in text.as_list()?.iter() {
            output.push(u8::try_from(byte.int()?).or_else(|_| stuck())?);
            // A loop that prints is not silent, even if its state repeats.
            self.watch.forget();
        }
        if output.len() > MAX_OUTPUT {
            return Err(Box::new(Halt::Unfinished));
        }
        Ok(())
    }

    fn spend(&mut self, fuel: u64) -> Result<()> {
        let before = self.fuel;
        self.fuel = before.saturating_sub(fuel);
        let passes = |interval: u64| before / interval != self.fuel / interval;
        let gives_up = before < fuel
            || (passes(INTERRUPT_INTERVAL)
                && ((self.interrupt)()
                    || (passes(WEIGHING_INTERVAL) && outweighs(&self.registers, MAX_ITEMS))));
        if gives_up {
            Err(Box::new(Halt::Unfinished))
        } else {
            Ok(())
        }
    }
}

/// What the operands of the running function refer to.
struct Scope {
    myself: Datum,
    base: usize,
}
