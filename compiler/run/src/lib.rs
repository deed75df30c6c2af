//! The fast machine: a register machine for simplified programs, with the plain interpreter behind it.
//!
//! Integers are held in 128 bits, and a tuple or list that has one owner is changed in place. Where a program needs
//! more than that, the machine gets stuck and the interpreter takes the run over. The interpreter is also the one that
//! can show a run to be endless.

mod compile;
mod execute;
mod instruction;
mod memory;
mod meter;
mod session;
mod value;
mod words;

use bils::run::{Halt, Play, follow};
use bils::{Move, Program};

use instruction::Bytecode;
use session::Session;

/// The interpreter first looks for a repetition after this much fuel, and then each time it has grown fourfold.
const FIRST_LOOK: u64 = 1 << 18;
/// About how much fuel the machine spends while the interpreter spends one.
const SPEED_RATIO: u64 = 16;

/// Few endless runs take long to get to their loop, so a long run spends little on a look, and least while it may yet end.
fn fuel_for_look(spent: u64, is_last: bool) -> u64 {
    let thorough = (32 * spent.isqrt() + spent / 1024).min(spent / SPEED_RATIO + 4096);
    if is_last {
        return thorough;
    }
    thorough.min(FIRST_LOOK / SPEED_RATIO + spent / 8192)
}

/// A program that is ready to run.
pub struct Executable {
    source: Program,
    /// Nothing if it needs too many registers, or has a constant that is too large for one.
    bytecode: Option<Bytecode>,
}

impl Executable {
    /// The program must be as it was lowered.
    pub fn new(source: Program) -> Executable {
        let simplified = ir::simplify(&source, &ir::FOR_RUNNING);
        Executable::with_code(source, &simplified)
    }

    /// `code` is what any of the simplifier's passes has made of the source.
    pub fn with_code(source: Program, code: &Program) -> Executable {
        Executable {
            source,
            bytecode: compile::compile(code),
        }
    }
}

/// Watches a run for a search.
pub trait Observer {
    /// Called at each comparison and conditional jump, which `site` numbers. A boolean is compared with 0.
    fn compare(&mut self, site: u32, a: i128, b: i128);
}

/// Runs one program any number of times, as [`bils::run::Machine`] does. A unit of fuel is about a nanosecond's work.
pub struct Machine<'a> {
    fast: Option<Session<'a>>,
    plain: bils::run::Machine<'a>,
    /// Whether the interpreter has taken over the current run.
    pub is_plain: bool,
    choices: Vec<bool>,
    fuel: u64,
    /// What the interpreter was last given.
    plain_fuel: u64,
    /// The moves that `answer` has been given in this run.
    script: Vec<Move>,
    /// Asked now and then whether to give the run up.
    pub interrupt: &'a dyn Fn() -> bool,
}

impl<'a> Machine<'a> {
    pub fn new(executable: &'a Executable) -> Self {
        Machine {
            fast: executable.bytecode.as_ref().map(Session::new),
            ..Machine::plain(&executable.source)
        }
    }

    /// One that leaves all runs to the interpreter.
    pub fn plain(source: &'a Program) -> Self {
        Machine {
            fast: None,
            plain: bils::run::Machine::new(source),
            is_plain: false,
            choices: Vec::new(),
            fuel: 0,
            plain_fuel: 0,
            script: Vec::new(),
            interrupt: &|| false,
        }
    }

    pub fn play(&mut self, script: &[Move], choices: &[bool], fuel: u64) -> Play {
        self.play_observed(script, choices, fuel, None)
    }

    /// The observer sees nothing of what the interpreter runs.
    pub fn play_observed(
        &mut self,
        script: &[Move],
        choices: &[bool],
        fuel: u64,
        mut observer: Option<&mut (dyn Observer + '_)>,
    ) -> Play {
        self.reset(choices, fuel);
        let first = self.reply(&[], observer.as_deref_mut());
        let (moves, halt) = follow(script, first, |index| {
            self.reply(&script[..=index], observer.as_deref_mut())
        });
        let record = match &mut self.fast {
            Some(fast) if !self.is_plain => std::mem::take(&mut fast.record),
            _ => self.plain.take_record(),
        };
        Play {
            moves,
            halt,
            ..record
        }
    }

    /// Begins a new run, whose first move is to return the program's own value.
    pub fn start(&mut self, choices: &[bool], fuel: u64) -> Result<Move, Halt> {
        self.reset(choices, fuel);
        self.reply(&[], None)
    }

    /// The program's next move. After a halt only a new run makes sense.
    pub fn answer(&mut self, callers: &Move) -> Result<Move, Halt> {
        let mut script = std::mem::take(&mut self.script);
        script.push(callers.clone());
        let reply = self.reply(&script, None);
        self.script = script;
        reply
    }

    /// What is left of the latest run's fuel.
    pub fn fuel(&self) -> u64 {
        match &self.fast {
            Some(fast) if !self.is_plain => self.fuel.saturating_sub(fast.spent()),
            _ => {
                let spent = self.plain_fuel - self.plain.fuel();
                self.fuel.saturating_sub(spent.saturating_mul(SPEED_RATIO))
            }
        }
    }

    /// What the interpreter gets when it takes a run over. A short run is not cut shorter.
    fn share_of_fuel(&self) -> u64 {
        self.fuel
            .div_ceil(SPEED_RATIO)
            .max(self.fuel.min(FIRST_LOOK / SPEED_RATIO))
    }

    fn reset(&mut self, choices: &[bool], fuel: u64) {
        choices.clone_into(&mut self.choices);
        self.script.clear();
        (self.fuel, self.is_plain) = (fuel, false);
        self.plain.interrupt = self.interrupt;
    }

    /// The reply to the last move of the script, or with none the first move.
    fn reply(
        &mut self,
        script: &[Move],
        mut observer: Option<&mut (dyn Observer + '_)>,
    ) -> Result<Move, Halt> {
        if self.is_plain
            && let Some(callers) = script.last()
        {
            return self.plain.answer(callers);
        }
        let Some(mut fast) = self.fast.take() else {
            self.is_plain = true;
            return self.interpret(script, self.share_of_fuel());
        };
        let mut progress = match script.last() {
            Some(callers) => fast.take(callers),
            None => fast.start(&self.choices),
        };
        let mut next_look = FIRST_LOOK.max(fast.spent().saturating_mul(4));
        let reply = loop {
            let spent = fast.spent();
            match progress {
                Ok(Some(reply)) => break Ok(reply),
                Ok(None) if spent >= next_look.min(self.fuel) => {
                    match self.interpret(script, fuel_for_look(spent, spent >= self.fuel)) {
                        reply @ Err(Halt::Diverges { .. }) => {
                            self.is_plain = true;
                            break reply;
                        }
                        // Until the fuel is used up, the run may yet get to its panic.
                        reply @ Err(Halt::NeverReturns { .. }) if spent >= self.fuel => {
                            break reply;
                        }
                        _ if spent >= self.fuel => break Err(Halt::Unfinished),
                        _ => {}
                    }
                    next_look = spent.saturating_mul(4);
                }
                Ok(None) if spent > FIRST_LOOK && (self.interrupt)() => {
                    break Err(Halt::Unfinished);
                }
                Ok(None) => progress = fast.resume(self.fuel - spent, observer.as_deref_mut()),
                Err(Halt::Stuck) => {
                    self.is_plain = true;
                    break self.interpret(script, self.share_of_fuel());
                }
                Err(halt) => break Err(halt),
            }
        };
        self.fast = Some(fast);
        reply
    }

    /// Plays the script from its start in the interpreter.
    fn interpret(&mut self, script: &[Move], fuel: u64) -> Result<Move, Halt> {
        self.plain_fuel = fuel;
        let mut reply = self.plain.start(&self.choices, fuel)?;
        for callers in script {
            reply = self.plain.answer(callers)?;
        }
        Ok(reply)
    }
}
