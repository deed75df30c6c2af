//! What an instruction works on, and how it says where the run goes next.

use bils::helper::Fault;

use crate::Observer;
use crate::instruction::{Bytecode, Copying, Route, Shape, Test, Tested, Word, Words};
use crate::memory::Memory;
use crate::meter::Trap;
use crate::words::WordBank;

/// Why an instruction does not lead to another.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    /// The fuel has run out before the next instruction.
    Pause,
    /// The instruction has changed nothing, since its quick path does not cover the case. The executor deals with that.
    Rare,
    /// The last instruction is for the session to carry out.
    Slow,
    /// It panics with the fault that the memory holds.
    Fault,
    Trap(Trap),
}

impl From<Trap> for Exit {
    fn from(trap: Trap) -> Exit {
        Exit::Trap(trap)
    }
}

pub(super) type Result<T = ()> = std::result::Result<T, Exit>;

impl Memory {
    #[cold]
    pub(super) fn panic(&mut self, fault: Fault) -> Exit {
        self.fault = Some(fault);
        Exit::Fault
    }
}

pub(super) enum Flow {
    Next,
    /// Past the two instructions that a shortcut stands for.
    Skip,
    Jump(u32),
    /// A jump that has used up the fuel.
    Pause(u32),
}

impl From<()> for Flow {
    #[inline(always)]
    fn from((): ()) -> Flow {
        Flow::Next
    }
}

pub(super) struct Unobserved;

impl Observer for Unobserved {
    #[inline(always)]
    fn compare(&mut self, _: u32, _: i128, _: i128) {}
}

/// It is made for each instruction, and optimised away.
pub(super) struct Processor<'a, O: ?Sized> {
    pub bytecode: &'a Bytecode,
    pub memory: &'a mut Memory,
    pub bank: &'a mut WordBank,
    pub observer: &'a mut O,
    /// The instruction after this one.
    pub next: u32,
    /// The instruction's own, where code is made for just that one.
    pub shape: Option<Shape>,
    pub outcomes: Option<u8>,
}

/// One of the comparisons of `PartialOrd`.
pub(super) trait Relation: FnOnce(&i128, &i128) -> bool {}
impl<F: FnOnce(&i128, &i128) -> bool> Relation for F {}

impl<O: Observer + ?Sized> Processor<'_, O> {
    #[inline(always)]
    pub fn holds(&mut self, a: Word, b: Word, relation: impl Relation) -> bool {
        let (a, b) = (self.bank.get(a), self.bank.get(b));
        self.observer.compare(self.next, a, b);
        relation(&a, &b)
    }

    #[inline(always)]
    pub fn compare(&mut self, words: &Words, relation: impl Relation) {
        let holds = self.holds(words.a, words.b, relation);
        self.bank.set(words.into, holds.into());
    }

    /// A jump that costs fuel.
    #[inline(always)]
    pub fn go(&mut self, target: u32, cost: u8) -> Flow {
        self.memory.meter.fuel -= i64::from(cost);
        if self.memory.meter.fuel > 0 {
            return Flow::Jump(target);
        }
        std::hint::cold_path();
        Flow::Pause(target)
    }

    #[inline(always)]
    pub fn jump_if(&mut self, test: &Test, relation: impl Relation) -> Flow {
        if self.holds(test.a, test.b, relation) {
            return taken(test.target);
        }
        Flow::Next
    }

    #[inline(always)]
    pub fn loop_if(&mut self, cost: u8, test: &Test, relation: impl Relation) -> Flow {
        if self.holds(test.a, test.b, relation) {
            return self.go(test.target, cost);
        }
        Flow::Next
    }

    /// With no word, the two instructions after the shortcut do the work.
    #[inline(always)]
    pub fn jump_on(&mut self, tested: &Tested, word: Option<i128>) -> Flow {
        let Some(word) = word else {
            return Flow::Next;
        };
        self.bank.set(tested.into, word);
        let other = self.bank.get(tested.other);
        self.observer.compare(self.next + 2, word, other);
        let is_taken = match self.outcomes {
            Some(Tested::LESS) => word < other,
            Some(Tested::EQUAL) => word == other,
            Some(Tested::GREATER) => word > other,
            Some(outcomes) if outcomes & Tested::LESS == 0 => word >= other,
            Some(outcomes) if outcomes & Tested::EQUAL == 0 => word != other,
            Some(_) => word <= other,
            None => tested.outcomes() >> (word.cmp(&other) as i8 + 1) & 1 == 1,
        };
        if is_taken {
            return taken(tested.target);
        }
        Flow::Skip
    }

    #[inline(always)]
    pub fn count_and_loop(&mut self, cost: u8, limit: u32, test: &Test) -> Flow {
        if let ([count, 0], [end, 0]) = (self.bank.halves(test.a), self.bank.halves(test.b))
            && count < u64::from(limit)
            && count + 1 < end
        {
            self.bank.set_halves(test.a, [count + 1, 0]);
            self.observer
                .compare(self.next + 2, (count + 1).into(), end.into());
            return self.go(test.target, cost);
        }
        Flow::Next
    }

    #[inline(always)]
    pub fn move_and_loop(&mut self, cost: u8, copying: &Copying, test: &Test) -> Flow {
        self.bank.copy(copying);
        let (a, b) = (self.bank.get(test.a), self.bank.get(test.b));
        self.observer.compare(self.next + 2, a, b);
        if a < b {
            return self.go(test.target, cost);
        }
        Flow::Skip
    }

    #[inline(always)]
    pub fn follow(&mut self, flow: Flow) -> Result {
        match flow {
            Flow::Next => {}
            Flow::Skip => self.next += 2,
            Flow::Jump(target) => self.next = target,
            Flow::Pause(target) => {
                self.next = target;
                return Err(Exit::Pause);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn shape(&self, route: &Route) -> Shape {
        self.shape.unwrap_or(route.shape)
    }
}

/// This keeps a branch from becoming a conditional move, which would make the next instruction wait for the comparison.
#[inline(always)]
fn taken(target: u32) -> Flow {
    std::hint::black_box(());
    Flow::Jump(target)
}
